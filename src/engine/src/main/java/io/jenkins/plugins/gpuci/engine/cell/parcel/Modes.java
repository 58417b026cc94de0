package io.jenkins.plugins.gpuci.engine.cell.parcel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Set;

/** A file's permissions as tar has them. Windows has none to keep. */
final class Modes {
    static final int OWNER_ALL = 0700;
    private static final int OWNER_READ = 0400;

    private Modes() {}

    static int of(Path file) throws IOException {
        return areKept(file)
                ? Files.getPosixFilePermissions(file).stream()
                        .mapToInt(Modes::bit)
                        .sum()
                : OWNER_ALL;
    }

    static void set(Path file, int mode) throws IOException {
        if (areKept(file)) {
            Set<PosixFilePermission> permissions = EnumSet.allOf(PosixFilePermission.class);
            permissions.removeIf(permission -> (mode & bit(permission)) == 0);
            Files.setPosixFilePermissions(file, permissions);
        }
    }

    private static int bit(PosixFilePermission permission) {
        return OWNER_READ >> permission.ordinal();
    }

    private static boolean areKept(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
