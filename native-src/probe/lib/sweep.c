/*
 * The traffic. The server returns each message untouched and the client compares it with what it
 * sent, so that every byte is checked in both directions while the clock is stopped.
 */
#include <string.h>
#include <sys/param.h>

#include "session.h"

/* Large sizes are repeated less often, so that no size moves much more than this. */
enum { BYTES_PER_SIZE = 64 << 20 };

/* NetPIPE's sizes: 1, 2, 3, 4, 6, 8, 12... and SWEEP_STEP either side of each. 0 at the end. */
static uint32_t size_after(uint32_t previous, uint32_t max) {
  uint32_t best = 0;
  for (int64_t power = 1; power <= max; power *= 2) {
    for (int64_t base = power; base < 2 * power && base <= max; base += MAX(power / 2, 1)) {
      for (int64_t size = base - SWEEP_STEP; size <= base + SWEEP_STEP; size += SWEEP_STEP) {
        if (size > previous && (!best || size < best)) best = size;
      }
    }
  }
  return best;
}

/* Differs with the place, the size, the turn and the pair, so that stale or stray data shows. */
static void fill(struct session *s, uint32_t turn) {
  uint64_t state = (uint64_t)s->bytes << 32 ^ (uint64_t)s->pair << 24 ^ turn;
  for (uint32_t at = 0; at < s->bytes; at += sizeof state) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    uint64_t word = state ^ state >> 32, opposite = ~word;
    memcpy(s->outbox + at, &word, sizeof word);
    memcpy(s->inbox + at, &opposite, sizeof word);
  }
}

static bool verify(struct session *s) {
  if (s->plan.operation == PROBE_SEND && s->arrived_bytes != s->bytes) {
    return fail(s, "corruption", "%u bytes came back", s->arrived_bytes);
  }
  if (!memcmp(s->inbox, s->outbox, s->bytes)) return true;
  uint32_t at = 0;
  while (s->inbox[at] == s->outbox[at]) at++;
  return fail(s, "corruption", "byte %u was sent as 0x%02x and came back as 0x%02x", at,
              s->outbox[at], s->inbox[at]);
}

/* A write is followed by an empty send, since iWARP has no write with immediate data. */
static bool pass(struct session *s, bool with_data) {
  if (s->plan.operation == PROBE_SEND) return work_post(s, IBV_WR_SEND, s->outbox, s->bytes);
  return (!with_data || work_post(s, IBV_WR_RDMA_WRITE, s->outbox, s->bytes)) &&
         work_post(s, IBV_WR_SEND, NULL, 0);
}

static bool echo(struct session *s) {
  return work_await_arrival(s) && pass(s, s->plan.operation != PROBE_READ) && work_await_sends(s);
}

/* Adds the time of one transfer to *seconds: half a round trip, or a whole read. */
static bool bounce(struct session *s, double *seconds) {
  double start = seconds_now();
  if (!pass(s, true) || !work_await_arrival(s)) return false;
  double took = (seconds_now() - start) / 2;
  if (!work_await_sends(s)) return false;
  if (s->plan.operation == PROBE_READ) {
    start = seconds_now();
    if (!work_post(s, IBV_WR_RDMA_READ, s->inbox, s->bytes) || !work_await_sends(s)) return false;
    took = seconds_now() - start;
  }
  *seconds += took;
  return verify(s);
}

static bool run_size(struct session *s) {
  uint32_t turns = MAX(1, MIN(s->plan.iterations, BYTES_PER_SIZE / s->bytes));
  double seconds = 0;
  for (uint32_t turn = 0; turn < turns; turn++) {
    if (s->client) fill(s, turn);
    if (!(s->client ? bounce(s, &seconds) : echo(s))) return false;
  }
  if (s->client) report_sample(s, turns, seconds / turns);
  s->last_good = s->bytes;
  return true;
}

bool sweep(struct session *s) {
  uint32_t most = s->plan.transport == PROBE_UD
                      ? 128u << MIN(s->port.attributes.active_mtu, s->peer.mtu)
                      : UINT32_MAX;
  for (s->bytes = size_after(s->plan.min_bytes - 1, s->plan.max_bytes);
       s->bytes && s->bytes <= most; s->bytes = size_after(s->bytes, s->plan.max_bytes)) {
    if (!run_size(s)) return false;
  }
  s->bytes = 0;
  return s->last_good || fail(s, "plan", "no size of the sweep lies in the range and fits the MTU");
}
