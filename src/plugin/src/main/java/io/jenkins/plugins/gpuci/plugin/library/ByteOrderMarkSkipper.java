package io.jenkins.plugins.gpuci.plugin.library;

import hudson.Extension;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import org.codehaus.groovy.antlr.AntlrParserPlugin;
import org.codehaus.groovy.antlr.AntlrParserPluginFactory;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.ParserPlugin;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.syntax.Reduction;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
import org.jenkinsci.plugins.workflow.cps.GroovyShellDecorator;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Lets a Jenkinsfile start with the byte-order mark that Windows editors write. Groovy takes the mark for a name, and
 * fails with a message in which it is invisible.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class ByteOrderMarkSkipper extends GroovyShellDecorator {
    @Override
    public void configureCompiler(CpsFlowExecution context, CompilerConfiguration configuration) {
        configuration.setPluginFactory(new Factory());
    }

    private static final class Factory extends AntlrParserPluginFactory {
        @Override
        public ParserPlugin createParserPlugin() {
            return new Parser();
        }
    }

    private static final class Parser extends AntlrParserPlugin {
        @Override
        public Reduction parseCST(SourceUnit source, Reader reader) {
            BufferedReader text = new BufferedReader(reader);
            try {
                text.mark(1);
                if (text.read() != '\uFEFF') {
                    text.reset();
                }
            } catch (IOException unreadable) {
                throw new UncheckedIOException(unreadable);
            }
            return super.parseCST(source, text);
        }
    }
}
