#include <infiniband/verbs.h>

int user_start(struct ibv_context *context) { return context && ibv_alloc_pd(context); }
