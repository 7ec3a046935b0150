CFLAGS += -Wall -Wextra -Werror

user: main.c libuser.so.1
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--no-as-needed -libverbs

libuser.so.1: user.c
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -fPIC -shared -Wl,-soname,$@ -o $@ $< $(LIBRARY_LIBS)

install:
	install -D -t $(DESTDIR)$(LIBDIR) libuser.so.1
	install -D -t $(DESTDIR)$(PREFIX)/bin user
