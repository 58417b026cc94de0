package io.jenkins.plugins.gpuci.engine.host;

import java.util.List;
import java.util.stream.Collectors;

/** Writes text for a person's shell, which is to take every character of it as it is. */
public enum Shell {
    SH,
    FISH,
    POWERSHELL;

    public static Shell of(Os os) {
        return os == Os.WINDOWS ? POWERSHELL : SH;
    }

    public String command(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w-][\\w@=:./+-]*") ? word : literal(word))
                .collect(Collectors.joining(" "));
    }

    /** The statement that sets a variable for the programs that the shell starts. */
    public String export(String name, String value) {
        return switch (this) {
            case SH -> "export " + name + "=" + literal(value) + ";";
            case FISH -> "set -gx " + name + " " + literal(value) + ";";
            case POWERSHELL -> "$env:" + name + " = " + literal(value);
        };
    }

    private String literal(String text) {
        return switch (this) {
            case SH -> "'" + text.replace("'", "'\\''") + "'";
            case FISH -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
            case POWERSHELL -> text.chars().mapToObj(Shell::inPowerShell).collect(Collectors.joining("", "\"", "\""));
        };
    }

    /** ASCII only: PowerShell takes typographic quotes for plain ones, and decodes a pipe by the console's code page. */
    private static String inPowerShell(int character) {
        if (character < ' ' || character > '~') {
            return "$([char]" + character + ")";
        }
        return ("`\"$".indexOf(character) < 0 ? "" : "`") + (char) character;
    }
}
