PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib64
CFLAGS ?= -O2 -g

SONAME = libofedj-probe.so.1
COMPILE = $(CC) -std=gnu11 -D_GNU_SOURCE -Wall -Wextra -Werror $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)

all: ofedj-probe ofedj-agent

$(SONAME): $(wildcard lib/*.[ch])
	$(COMPILE) -shared -fPIC -fvisibility=hidden -pthread -Wl,-soname,$@ -Wl,-z,defs \
	  -o $@ $(sort $(filter %.c,$^)) -lrdmacm -libverbs

ofedj-probe: main.c $(SONAME)
	$(COMPILE) -o $@ $^

# The agent starts before the stack is in place, so it links with the C library alone.
ofedj-agent: $(wildcard agent/*.[ch])
	$(COMPILE) -o $@ $(sort $(filter %.c,$^))

install: all
	install -D -m 755 -t $(DESTDIR)$(LIBDIR) $(SONAME)
	install -D -m 755 -t $(DESTDIR)$(PREFIX)/bin ofedj-probe
	install -D -m 755 -t $(DESTDIR)$(PREFIX)/libexec ofedj-agent

.PHONY: all install
