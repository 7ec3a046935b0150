PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
MPICC ?= mpicc
# Ends the program's name, so that the builds for several MPIs can lie side by side.
FLAVOUR ?= mpi

PROGRAM = ofedj-pingpong-$(FLAVOUR)

$(PROGRAM): pingpong.c
	$(MPICC) -std=gnu11 -Wall -Wextra -Werror $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $<

install: $(PROGRAM)
	install -D -m 755 -t $(DESTDIR)$(PREFIX)/bin $<

.PHONY: install
