package org.ofedj.abi;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;
import org.ofedj.abi.problem.BadInput;

/** The check could not be made. Finding fault with a set is a result, and never this. */
public final class AbiCheckException extends Exception {
  private final String help;

  AbiCheckException(String message, String help, @Nullable Throwable cause) {
    super(message, cause);
    this.help = help;
  }

  static AbiCheckException of(IOException error) {
    String message = String.valueOf(error.getMessage());
    if (error instanceof BadInput input) {
      return new AbiCheckException(message, input.help(), error);
    }
    if (error instanceof NoSuchFileException) {
      return new AbiCheckException(message + ": no such file or folder", "check the path", error);
    }
    if (error instanceof AccessDeniedException) {
      return new AbiCheckException(
          message + ": permission denied", "mend its permissions, or leave it out", error);
    }
    return new AbiCheckException(
        message, "check the path, and the free space in the temporary folder", error);
  }

  /** What went wrong, starting with the file concerned. */
  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** What the user can do about it. */
  public String help() {
    return help;
  }
}
