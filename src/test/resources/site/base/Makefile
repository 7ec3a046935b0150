CFLAGS += -Wall -Wextra -Werror

all: libbase.so.1 libextra.a base-tool

libbase.so.1: base.o base.map
	$(CC) -shared $(LDFLAGS) -Wl,-soname,$@,--version-script=base.map -o $@ base.o

libextra.a: extra.o
	$(AR) rcD $@ $^

base-tool: tool.o
	$(CC) $(LDFLAGS) -o $@ $^

%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c $<

install:
	install -D -t $(DESTDIR)$(LIBDIR) libbase.so.1
	install -m 644 libextra.a $(DESTDIR)$(LIBDIR)
	ln -s libbase.so.1 $(DESTDIR)$(LIBDIR)/libbase.so
	install -D -t $(DESTDIR)$(PREFIX)/bin base-tool
	install -D -m 644 -t $(DESTDIR)$(PREFIX)/include base.h
	install -D -m 644 /dev/null $(DESTDIR)$(PREFIX)/etc/base.conf
