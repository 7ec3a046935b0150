package org.ofedj.builder.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.ofedj.builder.manifest.ComponentName;
import org.ofedj.builder.problem.Problem;
import org.ofedj.builder.store.Digest;

/** Records as JSON files, with digests and component names as plain strings. */
public final class Json {
  private static final Gson GSON =
      new GsonBuilder()
          .setPrettyPrinting()
          .disableHtmlEscaping()
          .registerTypeAdapter(Digest.class, asString(Digest::new))
          .registerTypeAdapter(ComponentName.class, asString(ComponentName::new))
          .create();

  private Json() {}

  public static void write(Path file, Object value) throws IOException {
    Files.writeString(file, GSON.toJson(value) + "\n");
  }

  /** Reads {@code file}; {@code help} tells the user what to do should it be damaged. */
  public static <T> T read(Path file, Class<T> type, String help) throws IOException {
    String text = new String(Files.readAllBytes(file), UTF_8);
    try {
      return requireNonNull(GSON.fromJson(text, type));
    } catch (RuntimeException e) {
      throw new Problem(file + " is damaged: it is not the JSON that ofedj wrote", help);
    }
  }

  private static <T> TypeAdapter<T> asString(Function<String, T> parse) {
    return new TypeAdapter<T>() {
      @Override
      public void write(JsonWriter out, T value) throws IOException {
        out.value(value.toString());
      }

      @Override
      public T read(JsonReader in) throws IOException {
        return parse.apply(in.nextString());
      }
    }.nullSafe();
  }
}
