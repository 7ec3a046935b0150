/* The command line of the probe. Exits with 0 for a pass, 1 for a fault and 2 for bad usage. */
#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/probe.h"

enum { BAD_USAGE = 2 };

static const char USAGE[] =
    "usage: ofedj-probe ports\n"
    "       ofedj-probe serve [END] [--persistent]\n"
    "       ofedj-probe run [END] [PLAN] SERVER\n"
    "END:   --device NAME  --port N  (default: the first active port)\n"
    "       --tcp-port N (18600)  --timeout SECONDS (30, for any one wait)\n"
    "PLAN:  --transport rc|uc|ud|srq  --operation send|write|read  --rdma-cm\n"
    "       --min-size N (1)  --max-size N[K|M] (1M)  --iterations N (100)  --pairs N (1)\n";

static const struct option OPTIONS[] = {{"device", required_argument, NULL, 'd'},
                                        {"port", required_argument, NULL, 'i'},
                                        {"tcp-port", required_argument, NULL, 'p'},
                                        {"timeout", required_argument, NULL, 'w'},
                                        {"persistent", no_argument, NULL, 'P'},
                                        {"transport", required_argument, NULL, 't'},
                                        {"operation", required_argument, NULL, 'o'},
                                        {"rdma-cm", no_argument, NULL, 'R'},
                                        {"min-size", required_argument, NULL, 's'},
                                        {"max-size", required_argument, NULL, 'S'},
                                        {"iterations", required_argument, NULL, 'n'},
                                        {"pairs", required_argument, NULL, 'j'},
                                        {"help", no_argument, NULL, 'h'},
                                        {0}};

static uint32_t quantity(uint32_t most) {
  char *unit;
  uint64_t value = strtoull(optarg, &unit, 10);
  int shift = !strcmp(unit, "K") ? 10 : !strcmp(unit, "M") ? 20 : 0;
  if (!value || value > most >> shift || (*unit && !shift)) {
    errx(BAD_USAGE, "'%s' is not a number from 1 to %u", optarg, most);
  }
  return value << shift;
}

static uint32_t choice(const char *const *names, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!strcmp(optarg, names[i])) return i;
  }
  errx(BAD_USAGE, "unknown choice '%s'; see --help", optarg);
}

int main(int argc, char **argv) {
  struct probe_end end = {.tcp_port = 18600, .patience = 30};
  struct probe_plan plan = {.min_bytes = 1, .max_bytes = 1 << 20, .iterations = 100, .pairs = 1};
  bool persistent = false;
  for (int option; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
    switch (option) { /* clang-format off */
      case 'd': end.device = optarg; break;
      case 'i': end.port = quantity(UINT8_MAX); break;
      case 'p': end.tcp_port = quantity(UINT16_MAX); break;
      case 'w': end.patience = quantity(24 * 60 * 60); break;
      case 'P': persistent = true; break;
      case 't': plan.transport = choice(probe_transport_names, PROBE_TRANSPORTS); break;
      case 'o': plan.operation = choice(probe_operation_names, PROBE_OPERATIONS); break;
      case 'R': plan.rdma_cm = true; break;
      case 's': plan.min_bytes = quantity(PROBE_MOST_BYTES); break;
      case 'S': plan.max_bytes = quantity(PROBE_MOST_BYTES); break;
      case 'n': plan.iterations = quantity(UINT32_MAX); break;
      case 'j': plan.pairs = quantity(PROBE_MOST_PAIRS); break;
      case 'h': fputs(USAGE, stdout); return 0;
      default: return BAD_USAGE;
    } /* clang-format on */
  }
  const char *objection = probe_objection(&plan);
  if (objection) errx(BAD_USAGE, "%s", objection);

  char **words = argv + optind;
  int count = argc - optind;
  if (count == 1 && !strcmp(words[0], "ports")) return !probe_list_ports();
  if (count == 1 && !strcmp(words[0], "serve")) return !probe_serve(&end, persistent);
  if (count == 2 && !strcmp(words[0], "run")) return !probe_run(&end, words[1], &plan);
  fputs(USAGE, stderr);
  return BAD_USAGE;
}
