package io.jenkins.plugins.gpuci.engine.cell.parcel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.function.UnaryOperator;

/** Changes a file that has arrived. It keeps its permissions, and its time, which build tools go by. */
final class Edits {
    interface FileEdit {
        void apply() throws IOException;
    }

    private Edits() {}

    static void of(Path file, FileEdit edit) throws IOException {
        int mode = Modes.of(file);
        FileTime modified = Files.getLastModifiedTime(file);
        Modes.set(file, mode | Modes.OWNER_ALL);
        edit.apply();
        Files.setLastModifiedTime(file, modified);
        Modes.set(file, mode);
    }

    static void ofBytes(Path file, UnaryOperator<byte[]> change) throws IOException {
        of(file, () -> Files.write(file, change.apply(Files.readAllBytes(file))));
    }

    /** @param change of {@link RawText} */
    static void ofText(Path file, UnaryOperator<String> change) throws IOException {
        ofBytes(file, bytes -> RawText.bytes(change.apply(RawText.of(bytes))));
    }
}
