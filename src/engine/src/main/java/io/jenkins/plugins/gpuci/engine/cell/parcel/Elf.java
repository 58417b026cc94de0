package io.jenkins.plugins.gpuci.engine.cell.parcel;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The parts of a 64-bit, little-endian program or shared library that can hold a path. */
final class Elf {
    private static final String MAGIC = "\177ELF\2\1";
    private static final int HEADER_BYTES = 64;
    private static final int SECTION_BYTES = 64;
    private static final int DYNAMIC_ENTRY_BYTES = 16;
    private static final int LONGEST_STRING = 1 << 16;
    private static final int ET_REL = 1;
    private static final int SHT_PROGBITS = 1;
    private static final int SHT_DYNAMIC = 6;

    /** DT_NEEDED, DT_RPATH and DT_RUNPATH. */
    private static final Set<Long> LOADER_TAGS = Set.of(1L, 15L, 29L);

    /** A string that tells the loader where libraries are, as {@link RawText}, and its place in the file. */
    record LoaderPath(long offset, String text) {}

    record ElfSection(int name, int type, long offset, long size, int link) {}

    private final FileChannel file;
    private final List<ElfSection> sections = new ArrayList<>();
    private final int namesIndex;

    /** One that is cut short or malformed, as a test's input may be, has no sections. */
    Elf(FileChannel file) throws IOException {
        this.file = file;
        ByteBuffer header = read(0, HEADER_BYTES);
        namesIndex = Short.toUnsignedInt(header.getShort(0x3E));
        ByteBuffer table = read(header.getLong(0x28), Short.toUnsignedInt(header.getShort(0x3C)) * SECTION_BYTES);
        for (int at = 0; at + SECTION_BYTES <= table.limit(); at += SECTION_BYTES) {
            sections.add(new ElfSection(
                    table.getInt(at),
                    table.getInt(at + 4),
                    table.getLong(at + 0x18),
                    table.getLong(at + 0x20),
                    table.getInt(at + 0x28)));
        }
    }

    /** @param start a file's first bytes, as {@link RawText} */
    static boolean beginsLinked(String start) {
        return start.startsWith(MAGIC) && start.length() >= HEADER_BYTES && start.charAt(0x10) != ET_REL;
    }

    List<LoaderPath> loaderPaths() throws IOException {
        List<LoaderPath> paths = new ArrayList<>();
        for (ElfSection section : sections) {
            if (section.type() == SHT_DYNAMIC && has(section.link())) {
                ByteBuffer entries = read(section.offset(), (int) Math.min(section.size(), LONGEST_STRING));
                for (int at = 0; at + DYNAMIC_ENTRY_BYTES <= entries.limit(); at += DYNAMIC_ENTRY_BYTES) {
                    if (LOADER_TAGS.contains(entries.getLong(at))) {
                        long offset = sections.get(section.link()).offset() + entries.getLong(at + 8);
                        paths.add(new LoaderPath(offset, stringAt(offset)));
                    }
                }
            }
        }
        return paths;
    }

    /** Where the program's own strings are. Debugging information and device code are elsewhere. */
    List<ElfSection> constants() throws IOException {
        List<ElfSection> found = new ArrayList<>();
        for (ElfSection section : has(namesIndex) ? sections : List.<ElfSection>of()) {
            if (section.type() == SHT_PROGBITS
                    && stringAt(sections.get(namesIndex).offset() + section.name())
                            .matches("\\.(ro)?data.*")) {
                found.add(section);
            }
        }
        return found;
    }

    /** As much of that range as the file has. */
    ByteBuffer read(long offset, int length) throws IOException {
        long available = offset < 0 ? 0 : Math.max(0, Math.min(length, file.size() - offset));
        ByteBuffer bytes = ByteBuffer.allocate((int) available).order(ByteOrder.LITTLE_ENDIAN);
        int count = 0;
        while (bytes.hasRemaining() && count >= 0) {
            count = file.read(bytes, offset + bytes.position());
        }
        return bytes.flip();
    }

    private String stringAt(long offset) throws IOException {
        return RawText.of(read(offset, LONGEST_STRING).array()).split("\0", 2)[0];
    }

    private boolean has(int index) {
        return index >= 0 && index < sections.size();
    }
}
