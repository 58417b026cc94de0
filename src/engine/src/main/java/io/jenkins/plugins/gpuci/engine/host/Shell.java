package io.jenkins.plugins.gpuci.engine.host;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes text for a shell, which is to take every character of it as it is. */
public enum Shell {
    SH,
    FISH,
    POWERSHELL;

    private static final Pattern WORD = Pattern.compile("((?:[^\\h\\v\"']++|\"[^\"]*+\"|'[^']*+')++)[\\h\\v]*");
    private static final Pattern SPECIAL_TO_CMD = Pattern.compile("[&|<>^%\"\r\n]");

    public static Shell of(Os os) {
        return os == Os.WINDOWS ? POWERSHELL : SH;
    }

    /** Splits a line into words at spaces. Either kind of quote keeps them together, and nothing else is special. */
    public static List<String> words(String line) throws GpuCiException {
        List<String> words = new ArrayList<>();
        Matcher word = WORD.matcher(Texts.trimmed(line));
        while (word.regionStart() < word.regionEnd()) {
            if (!word.lookingAt()) {
                throw new GpuCiException("a quote is never closed.");
            }
            words.add(word.group(1).replaceAll("(?s)\"([^\"]*)\"|'([^']*)'", "$1$2"));
            word.region(word.end(), word.regionEnd());
        }
        return words;
    }

    /** A line for a person to copy. */
    public String command(List<String> words) {
        return join(words, word -> word.matches("[\\w-][\\w@=:./+-]*") ? word : literal(word));
    }

    /** A script that runs one program with exactly these words, and ends with its status. */
    public String script(List<String> words) {
        // The exit code is set beforehand because a program that cannot start leaves it as it was.
        return this == POWERSHELL
                ? "$global:LASTEXITCODE = 127\n" + powerShellCall(words) + "\nexit $LASTEXITCODE"
                : join(words, word -> word.matches("[\\w@%+=:,./-]+") ? word : literal(word));
    }

    /** The statement that sets a variable for the programs that the shell starts. */
    public String export(String name, String value) {
        return switch (this) {
            case SH -> "export " + name + "=" + literal(value) + ";";
            case FISH -> "set -gx " + name + " " + literal(value) + ";";
            case POWERSHELL -> "$env:" + name + " = " + literal(value);
        };
    }

    public String literal(String text) {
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

    /** Only the agent can tell whether the program is a batch file, whose arguments cmd would act on. */
    private static String powerShellCall(List<String> words) {
        List<String> arguments = words.subList(1, words.size());
        if (arguments.stream().noneMatch(word -> SPECIAL_TO_CMD.matcher(word).find())) {
            return programCall(words);
        }
        String variable = WindowsCommandLine.BATCH_LINE;
        String batchCall = WindowsCommandLine.hasLineBreak(arguments)
                ? "throw \"$program" + WindowsCommandLine.TAKES_NO_LINE_BREAK + "\""
                : "$env:" + variable + " = \"`\"$program`\" \" + "
                        + verbatim(join(arguments, WindowsCommandLine::forCmd)) + "\n& cmd /d /v:off /c '%" + variable
                        + "%'";
        return "$program = (Get-Command " + verbatim(words.get(0)) + " -ErrorAction Ignore).Source\n"
                + "if ($program -match '[.](bat|cmd)$') {\n" + batchCall + "\n} else {\n" + programCall(words) + "\n}";
    }

    private static String programCall(List<String> words) {
        // Windows PowerShell drops empty arguments, and mangles double quotes and final backslashes.
        if (words.stream().allMatch(word -> word.matches("[^\"]*[^\"\\\\]") && !word.equals("--%"))) {
            return "& " + join(words, Shell::verbatim);
        }
        String commandLine = join(words.subList(1, words.size()), WindowsCommandLine::quoted);
        return "$PSNativeCommandArgumentPassing = 'Legacy'\n"
                + "$env:GPU_CI_ARGUMENTS = " + verbatim(commandLine) + "\n"
                + "& " + verbatim(words.get(0)) + " --% %GPU_CI_ARGUMENTS%";
    }

    /** PowerShell takes typographic single quotes for plain ones. */
    private static String verbatim(String text) {
        return "'" + text.replaceAll("['\u2018-\u201b]", "$0$0") + "'";
    }

    private static String join(List<String> words, UnaryOperator<String> quoting) {
        return words.stream().map(quoting).collect(Collectors.joining(" "));
    }
}
