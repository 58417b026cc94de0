package io.jenkins.plugins.gpuci.cli.run.script;

import groovy.lang.Binding;
import groovy.lang.GroovyShell;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.MultipleCompilationErrorsException;
import org.codehaus.groovy.control.customizers.ImportCustomizer;
import org.codehaus.groovy.control.messages.SyntaxErrorMessage;
import org.codehaus.groovy.syntax.SyntaxException;

/** Compiles Jenkinsfiles and library steps, and finds the line of theirs that a failure came from. */
final class ScriptCompiler {
    private final Map<String, Path> sources = new HashMap<>();
    private final GroovyShell shell;

    /** @param classes the library's {@code src}, whose scripts are compiled as others name them */
    ScriptCompiler(Path classes) {
        CompilerConfiguration configuration = new CompilerConfiguration();
        configuration.setClasspathList(List.of(classes.toString()));
        configuration.setSourceEncoding(StandardCharsets.UTF_8.name());
        configuration.setScriptBaseClass(PipelineScript.class.getName());
        configuration.setDisabledGlobalASTTransformations(Set.of("groovy.grape.GrabAnnotationTransformation"));
        configuration.addCompilationCustomizers(
                new ImportCustomizer().addImports(Library.class.getName(), NonCPS.class.getName()), new SourceRules());
        shell = new GroovyShell(ScriptCompiler.class.getClassLoader(), new Binding(), configuration);
    }

    PipelineScript compile(Path file, String className) {
        String sourceName = className + ".groovy";
        sources.put(sourceName, file);
        try {
            PipelineScript script = (PipelineScript) shell.parse(read(file), sourceName);
            script.setBinding(new Binding());
            return script;
        } catch (MultipleCompilationErrorsException errors) {
            if (errors.getErrorCollector().getError(0) instanceof SyntaxErrorMessage first) {
                SyntaxException cause = first.getCause();
                throw new StepFailure(
                        place(file, cause.getLine())
                                + explained(cause.getOriginalMessage().strip()),
                        errors);
            }
            throw new StepFailure(file.getFileName() + ": " + errors.getMessage(), errors);
        }
    }

    /** The innermost line of a script that was running, as the start of a message. */
    String placeOf(Throwable failure) {
        return Stream.of(failure.getStackTrace())
                .filter(frame -> sources.containsKey(frame.getFileName()) && frame.getLineNumber() > 0)
                .findFirst()
                .map(frame -> place(sources.get(frame.getFileName()), frame.getLineNumber()))
                .orElse("");
    }

    private static String explained(String message) {
        return message.endsWith("0xA0") ? message + ", a no-break space; type a plain space instead" : message;
    }

    private static String place(Path file, int line) {
        return file.getFileName() + " line " + line + ": ";
    }

    private static String read(Path file) {
        try {
            String text = Texts.withoutByteOrderMark(Files.readString(file));
            if (text.isBlank()) {
                throw new StepFailure(file + " is empty");
            }
            return text;
        } catch (CharacterCodingException notUtf8) {
            throw new StepFailure(file + " is not UTF-8 text, which Jenkins expects; save it as UTF-8", notUtf8);
        } catch (IOException unreadable) {
            throw new StepFailure("Cannot read " + file + ": " + unreadable, unreadable);
        }
    }
}
