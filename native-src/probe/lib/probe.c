/* Runs the sessions of one end, a thread for each pair. */
#include <pthread.h>
#include <unistd.h>

#include "session.h"

/* Opens the greeting, and changes whenever the words on the control connection do. */
enum { PROTOCOL = 0x6f666a01 };

struct greeting {
  uint32_t protocol, pair;
  struct probe_plan plan;
};

const char *probe_objection(const struct probe_plan *plan) {
  bool reliable = plan->transport == PROBE_RC || plan->transport == PROBE_SRQ;
  if (plan->transport >= PROBE_TRANSPORTS || plan->operation >= PROBE_OPERATIONS) {
    return "no such transport or operation";
  }
  if (!plan->min_bytes || plan->min_bytes > plan->max_bytes || plan->max_bytes > PROBE_MOST_BYTES) {
    return "sizes must rise from at least 1 to at most 256M";
  }
  if (!plan->pairs || plan->pairs > PROBE_MOST_PAIRS) return "there can be 1 to 64 pairs";
  if (!plan->iterations) return "there must be at least one iteration";
  if (!reliable && plan->rdma_cm) return "rdma_cm and iWARP connect only rc and srq";
  if (!reliable && plan->operation == PROBE_READ) return "only rc and srq can read";
  if (plan->transport == PROBE_UD && plan->operation == PROBE_WRITE) return "ud can only send";
  return NULL;
}

static bool plan_is_sound(struct session *s) {
  const char *objection = probe_objection(&s->plan);
  return !objection || fail(s, "plan", "%s", objection);
}

/* Returns its argument for success, and NULL for failure. */
static void *converse(void *session) {
  struct session *s = session;
  bool good =
      (s->plan.rdma_cm ? connect_by_cm(s) : connect_by_socket(s)) && sweep(s) && control_meet(s);
  queues_destroy(s);
  return good ? s : NULL;
}

/* Takes over the control connections of the first `count` sessions, and runs them if all came. */
static bool converse_at_once(struct session *sessions, uint32_t count, bool complete) {
  pthread_t threads[PROBE_MOST_PAIRS];
  uint32_t started = 0;
  while (complete && started < count) {
    int error = pthread_create(&threads[started], NULL, converse, &sessions[started]);
    complete = !error || fail_call(&sessions[started], "pthread_create", error);
    started += complete;
  }
  for (uint32_t i = started; i < count; i++) queues_destroy(&sessions[i]);
  for (uint32_t i = 0; i < started; i++) {
    void *good;
    pthread_join(threads[i], &good);
    complete = complete && good;
  }
  return complete;
}

static bool welcome(struct session *s) {
  struct greeting greeting;
  if (!control_receive(s, &greeting, sizeof greeting)) return false;
  if (greeting.protocol != PROTOCOL) return fail(s, "plan", "the client is not this probe");
  s->pair = greeting.pair;
  s->plan = greeting.plan;
  return plan_is_sound(s);
}

static bool serve_client(const struct session *blank, int listener, bool forever) {
  struct session sessions[PROBE_MOST_PAIRS];
  uint32_t count = 0;
  bool good;
  do {
    struct session *s = &sessions[count++];
    *s = *blank;
    good = control_accept(s, listener, forever && count == 1) && welcome(s);
  } while (good && count < sessions[0].plan.pairs);
  return converse_at_once(sessions, count, good);
}

bool probe_serve(const struct probe_end *end, bool persistent) {
  struct session blank = {.end = end, .control = -1};
  int listener = port_choose(&blank) ? control_listen(&blank) : -1;
  if (listener < 0) return false;
  bool good;
  do {
    good = serve_client(&blank, listener, persistent);
  } while (good && persistent);
  close(listener);
  return good;
}

bool probe_run(const struct probe_end *end, const char *server, const struct probe_plan *plan) {
  struct session blank = {.end = end, .plan = *plan, .client = true, .control = -1};
  if (!port_choose(&blank)) return false;
  blank.plan.rdma_cm |= blank.port.iwarp;

  struct session sessions[PROBE_MOST_PAIRS];
  uint32_t count = 0;
  bool good = plan_is_sound(&blank);
  while (good && count < plan->pairs) {
    struct session *s = &sessions[count];
    *s = blank;
    s->pair = count++;
    struct greeting greeting = {PROTOCOL, s->pair, s->plan};
    good = control_dial(s, server) && control_send(s, &greeting, sizeof greeting);
  }
  return converse_at_once(sessions, count, good);
}
