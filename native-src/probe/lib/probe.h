/* Moves checked data between two RDMA ports, and reports on standard output as JSON lines. */
#ifndef OFEDJ_PROBE_H
#define OFEDJ_PROBE_H

#include <stdbool.h>
#include <stdint.h>

#define PROBE_API __attribute__((visibility("default")))
#define PROBE_MOST_BYTES (256u << 20)
#define PROBE_MOST_PAIRS 64u

enum probe_transport { PROBE_RC, PROBE_UC, PROBE_UD, PROBE_SRQ, PROBE_TRANSPORTS };
enum probe_operation { PROBE_SEND, PROBE_WRITE, PROBE_READ, PROBE_OPERATIONS };

PROBE_API extern const char *const probe_transport_names[PROBE_TRANSPORTS];
PROBE_API extern const char *const probe_operation_names[PROBE_OPERATIONS];

/* This end of a run. */
struct probe_end {
  const char *device; /* NULL for the first that has an active port */
  uint32_t port;      /* 0 for the first that is active */
  uint32_t tcp_port;
  uint32_t patience; /* the seconds that any one wait may take */
};

/* What to run. The client chooses, and tells the server. */
struct probe_plan {
  uint32_t transport;
  uint32_t operation;
  uint32_t rdma_cm; /* whether to connect through rdma_cm; on iWARP that is the only way */
  uint32_t min_bytes;
  uint32_t max_bytes;
  uint32_t iterations;
  uint32_t pairs;
};

/* Each of these returns false after it has printed a record that says why. */
PROBE_API bool probe_list_ports(void);
PROBE_API bool probe_serve(const struct probe_end *end, bool persistent);
PROBE_API bool probe_run(const struct probe_end *end, const char *server,
                         const struct probe_plan *plan);

/* Why the plan cannot be run, or NULL when it can. */
PROBE_API const char *probe_objection(const struct probe_plan *plan);

#endif
