package org.ofedj.builder.source;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A web server on loopback. Each path gives its answers in turn, and then repeats the last. */
final class Web implements AutoCloseable {
  final List<String> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Web() throws IOException {
    server.setExecutor(threads);
    server.start();
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  String serve(String path, HttpHandler... answers) {
    AtomicInteger turn = new AtomicInteger();
    server.createContext(
        path,
        exchange -> {
          requests.add(exchange.getRequestURI().toString());
          try (exchange) {
            answers[Math.min(turn.getAndIncrement(), answers.length - 1)].handle(exchange);
          }
        });
    return "http://" + address() + path;
  }

  static HttpHandler bytes(byte[] body) {
    return exchange -> start(exchange, body, body.length);
  }

  static HttpHandler status(int status, String header, String value) {
    return exchange -> {
      exchange.getResponseHeaders().add(header, value);
      exchange.sendResponseHeaders(status, -1);
    };
  }

  static HttpHandler status(int status) {
    return status(status, "Retry-After", "0");
  }

  static HttpHandler cutShort(byte[] body) {
    return exchange -> start(exchange, body, body.length / 2);
  }

  static HttpHandler stalling(byte[] body) {
    return exchange -> {
      start(exchange, body, 1);
      try {
        Thread.sleep(60_000);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    };
  }

  private static void start(HttpExchange exchange, byte[] body, int sent) throws IOException {
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body, 0, sent);
    exchange.getResponseBody().flush();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
