/*
 * Requests and replies are lines. In a request, fields end with a NUL byte and a backslash
 * followed by 'n' or a backslash stands for a line end or a backslash.
 *
 *   start ID NAME=VALUE... -- ARGUMENT...   ->  started ID PID, line ID TEXT..., ended ID STATUS
 *   signal ID NUMBER
 *
 * STATUS is an exit status, or a signal's number negated. A program whose name starts with a colon
 * is a query that the agent answers by itself.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent.h"

enum { MOST_JOBS = 1024, MOST_FIELDS = 1024, LONGEST_LINE = 1 << 16, CANNOT_RUN = 127 };

/* Bytes that have been read, and are not yet a whole line. */
struct pending {
  size_t length;
  char bytes[LONGEST_LINE];
};

struct job {
  long id;
  pid_t pid; /* 0 in a free slot */
  int output;
  struct pending *pending;
};

typedef void line_handler(long id, char *line, size_t length);

static struct job jobs[MOST_JOBS];
static int slots_used;

/* Reads once, and hands on each whole line. Returns what read() did. */
static ssize_t pump(int fd, struct pending *p, long id, line_handler *handle) {
  ssize_t got = read(fd, p->bytes + p->length, sizeof p->bytes - p->length);
  if (got > 0) p->length += got;
  char *line = p->bytes, *end = p->bytes + p->length;
  for (char *stop; (stop = memchr(line, '\n', end - line)); line = stop + 1) {
    handle(id, line, stop - line);
  }
  p->length = end - line;
  memmove(p->bytes, line, p->length);
  if (p->length == sizeof p->bytes) {
    handle(id, p->bytes, p->length);
    p->length = 0;
  }
  return got;
}

static void forward(long id, char *line, size_t length) {
  printf("line %ld %.*s\n", id, (int)length, line);
}

static _Noreturn void become(char **environment, char **argv, int output) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  for (int number = 1; number < SIGSYS; number++) signal(number, SIG_DFL);
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  if (argv[0][0] == ':') exit(answer_query(argv));
  environ = environment;
  execvp(argv[0], argv);
  err(CANNOT_RUN, "cannot run %s", argv[0]);
}

static void start(long id, char **environment) {
  char **argv = environment;
  while (*argv && strcmp(*argv, "--")) argv++;
  if (!*argv || !argv[1]) errx(1, "a request to start names no program");
  *argv++ = NULL;

  int slot = 0, ends[2];
  while (slot < MOST_JOBS && jobs[slot].pid) slot++;
  if (slot == MOST_JOBS) errx(1, "too many jobs at once");
  struct pending *pending = malloc(sizeof *pending);
  fflush(stdout);
  pid_t pid = !pending || pipe2(ends, O_CLOEXEC) ? -1 : fork();
  if (pid < 0) err(1, "cannot start %s", argv[0]);
  if (pid == 0) become(environment, argv, ends[1]);
  close(ends[1]);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  pending->length = 0;
  jobs[slot] = (struct job){id, pid, ends[0], pending};
  if (slot == slots_used) slots_used++;
  printf("started %ld %d\n", id, pid);
}

static void obey(long unused, char *line, size_t length) {
  (void)unused;
  char *fields[MOST_FIELDS + 1] = {line}, *to = line;
  int count = 0;
  for (char *from = line; from < line + length && count < MOST_FIELDS; from++) {
    *to++ = *from != '\\' ? *from : *++from == 'n' ? '\n' : '\\';
    if (!to[-1]) fields[++count] = to;
  }
  fields[count] = NULL;
  if (count < 3) errx(1, "a request is cut short");
  long id = atol(fields[1]);
  if (!strcmp(fields[0], "start")) {
    start(id, fields + 2);
    return;
  }
  for (struct job *job = jobs; job < jobs + slots_used; job++) {
    if (job->pid && job->id == id) kill(job->pid, atoi(fields[2]));
  }
}

static void conclude(struct job *job, int status) {
  kill(-job->pid, SIGKILL);
  if (job->output >= 0) {
    while (pump(job->output, job->pending, job->id, forward) > 0) continue;
    close(job->output);
  }
  if (job->pending->length) forward(job->id, job->pending->bytes, job->pending->length);
  printf("ended %ld %d\n", job->id, WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
  free(job->pending);
  *job = (struct job){.output = -1};
}

/* Returns false when the signal asks the agent to stop. */
static bool take_signal(int signals) {
  struct signalfd_siginfo signal;
  if (read(signals, &signal, sizeof signal) < 0 || signal.ssi_signo != SIGCHLD) return false;
  int status;
  for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
    for (struct job *job = jobs; job < jobs + slots_used; job++) {
      if (job->pid == pid) conclude(job, status);
    }
  }
  return true;
}

/* As their subreaper, the agent inherits even the descendants that left their process group. */
static void kill_descendants(void) {
  for (struct job *job = jobs; job < jobs + slots_used; job++) {
    if (job->pid) kill(-job->pid, SIGKILL);
  }
  bool found;
  do {
    FILE *children = fopen("/proc/thread-self/children", "r");
    found = false;
    for (int pid; children && fscanf(children, "%d", &pid) == 1; found = true) kill(pid, SIGKILL);
    if (children) fclose(children);
  } while (found && wait(NULL) > 0);
}

static int watch_signals(void) {
  static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};
  sigset_t watched;
  sigemptyset(&watched);
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) sigaddset(&watched, numbers[i]);
  sigprocmask(SIG_BLOCK, &watched, NULL);
  return signalfd(-1, &watched, SFD_CLOEXEC);
}

void serve_jobs(void) {
  static struct pending requests;
  static struct pollfd watched[2 + MOST_JOBS];
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  watched[0] = (struct pollfd){.fd = STDIN_FILENO, .events = POLLIN};
  watched[1] = (struct pollfd){.fd = watch_signals(), .events = POLLIN};
  for (bool going = true; going && !fflush(stdout);) {
    for (int i = 0; i < slots_used; i++) {
      watched[2 + i] = (struct pollfd){.fd = jobs[i].output, .events = POLLIN};
    }
    if (TEMP_FAILURE_RETRY(poll(watched, 2 + slots_used, -1)) < 0) break;
    for (int i = 0; i < slots_used; i++) {
      struct job *job = &jobs[i];
      if (watched[2 + i].revents && !pump(job->output, job->pending, job->id, forward)) {
        close(job->output);
        job->output = -1;
      }
    }
    if (watched[1].revents) going = take_signal(watched[1].fd);
    if (watched[0].revents && pump(STDIN_FILENO, &requests, 0, obey) <= 0) going = false;
  }
  kill_descendants();
}
