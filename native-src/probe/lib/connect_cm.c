/* Connects two queue pairs through rdma_cm, which finds the path from the ports' IP addresses. */
#include <errno.h>

#include "session.h"

struct listener {
  uint32_t address, port;
};

static struct rdma_conn_param parameters(void) {
  return (struct rdma_conn_param){
      .responder_resources = 1, .initiator_depth = 1, .retry_count = 7, .rnr_retry_count = 7};
}

static bool called(struct session *s, int status, const char *call) {
  return !status || fail_call(s, call, errno);
}

static bool await(struct session *s, enum rdma_cm_event_type wanted) {
  struct rdma_cm_event *event;
  if (!control_await(s, s->cm_events->fd, rdma_event_str(wanted)) ||
      !called(s, rdma_get_cm_event(s->cm_events, &event), "rdma_get_cm_event")) {
    return false;
  }
  struct rdma_cm_event got = *event;
  rdma_ack_cm_event(event);
  if (got.event == RDMA_CM_EVENT_CONNECT_REQUEST) s->cm = got.id;
  return got.event == wanted || fail(s, "call", "%s with status %d in place of %s",
                                     rdma_event_str(got.event), got.status, rdma_event_str(wanted));
}

static bool answer(struct session *s, struct sockaddr *here) {
  if (!called(s, rdma_create_id(s->cm_events, &s->cm_listener, NULL, RDMA_PS_TCP),
              "rdma_create_id") ||
      !called(s, rdma_bind_addr(s->cm_listener, here), "rdma_bind_addr") ||
      !called(s, rdma_listen(s->cm_listener, 1), "rdma_listen")) {
    return false;
  }
  struct listener at = {ntohl(s->port.address.s_addr), ntohs(rdma_get_src_port(s->cm_listener))};
  struct rdma_conn_param offer = parameters();
  return control_send(s, &at, sizeof at) && await(s, RDMA_CM_EVENT_CONNECT_REQUEST) &&
         queues_create(s) && work_expect(s) && called(s, rdma_accept(s->cm, &offer), "rdma_accept");
}

static bool call(struct session *s, struct sockaddr *here) {
  struct listener at;
  if (!control_receive(s, &at, sizeof at)) return false;
  struct sockaddr_in there = {
      .sin_family = AF_INET, .sin_port = htons(at.port), .sin_addr = {htonl(at.address)}};
  struct rdma_conn_param offer = parameters();
  int limit = s->end->patience * 500;
  return called(s, rdma_create_id(s->cm_events, &s->cm, NULL, RDMA_PS_TCP), "rdma_create_id") &&
         called(s, rdma_resolve_addr(s->cm, here, (struct sockaddr *)&there, limit),
                "rdma_resolve_addr") &&
         await(s, RDMA_CM_EVENT_ADDR_RESOLVED) &&
         called(s, rdma_resolve_route(s->cm, limit), "rdma_resolve_route") &&
         await(s, RDMA_CM_EVENT_ROUTE_RESOLVED) && queues_create(s) && work_expect(s) &&
         called(s, rdma_connect(s->cm, &offer), "rdma_connect");
}

bool connect_by_cm(struct session *s) {
  struct sockaddr_in here = {.sin_family = AF_INET, .sin_addr = s->port.address};
  if (!here.sin_addr.s_addr) return fail(s, "port", "rdma_cm needs an IPv4 address on the port");
  s->cm_events = rdma_create_event_channel();
  return called(s, !s->cm_events, "rdma_create_event_channel") &&
         (s->client ? call : answer)(s, (struct sockaddr *)&here) &&
         await(s, RDMA_CM_EVENT_ESTABLISHED) && queues_introduce(s);
}
