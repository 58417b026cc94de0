package io.jenkins.plugins.gpuci.engine.cell.parcel;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of text in which a path with a space, put in the place of one without, would become two words. */
enum Syntax {
    CMAKE("#.*|\\[(=*)\\[(?s:.*?)]\\1]|" + Syntax.DOUBLE_QUOTED),
    SHELL("(?<!\\S)#.*|'[^']*+'|" + Syntax.DOUBLE_QUOTED),
    OTHER("(?s).+");

    private static final String DOUBLE_QUOTED = "(?<!\\\\)\"[^\"\\\\]*+(?:\\\\(?s:.)[^\"\\\\]*+)*+\"";
    private static final Pattern SHELL_NAME = Pattern.compile(".*\\.(ba)?sh|activate");
    private static final Pattern SHELL_SHEBANG = Pattern.compile("#!.*\\b(ba|da|k|z)?sh\\b");
    private static final Pattern SHEBANG = Pattern.compile("#![ \\t]*(.*)");

    /** Quotations and comments, in which a space is only a space. */
    private final Pattern literal;

    Syntax(String literal) {
        this.literal = Pattern.compile(literal);
    }

    static Syntax of(String fileName, String text) {
        if (fileName.endsWith(".cmake")) {
            return CMAKE;
        }
        boolean shell = SHELL_NAME.matcher(fileName).matches()
                || SHELL_SHEBANG.matcher(text).lookingAt();
        return shell ? SHELL : OTHER;
    }

    /** For a word outside quotes, in CMake and in a shell alike. */
    static String escaped(String path) {
        return path.replaceAll("[\\s()#&'\"$]", "\\\\$0");
    }

    String rewrite(String text, Moves moves) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        Matcher shebang = SHEBANG.matcher(text);
        if (shebang.lookingAt() && moves.occurIn(shebang.group(1))) {
            result.append(interpreterLine(shebang.group(1), moves));
            done = shebang.end();
        }
        Matcher quoted = literal.matcher(text).region(done, text.length());
        while (quoted.find()) {
            result.append(moves.apply(text.substring(done, quoted.start()), Syntax::escaped));
            result.append(moves.apply(quoted.group()));
            done = quoted.end();
        }
        return result.append(moves.apply(text.substring(done), Syntax::escaped)).toString();
    }

    /** The kernel ends an interpreter's path at the first space, and knows no quotes. */
    private static String interpreterLine(String command, Moves moves) {
        String quoted = moves.apply(command, path -> path.contains(" ") ? '"' + path + '"' : path);
        return (quoted.startsWith("\"") ? "#!/usr/bin/env -S " : "#!") + quoted;
    }
}
