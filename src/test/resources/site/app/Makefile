CFLAGS += -Wall -Wextra -Werror

app: app.c
	base-tool > greeting.h
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< -lbase -lextra

install:
	install -D -t $(DESTDIR)$(PREFIX)/bin app
