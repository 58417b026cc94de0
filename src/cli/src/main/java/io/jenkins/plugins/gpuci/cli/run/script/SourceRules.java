package io.jenkins.plugins.gpuci.cli.run.script;

import io.jenkins.plugins.gpuci.cli.run.declarative.DirectiveReader;
import java.util.List;
import java.util.Objects;
import org.codehaus.groovy.ast.AnnotatedNode;
import org.codehaus.groovy.ast.AnnotationNode;
import org.codehaus.groovy.ast.ClassCodeVisitorSupport;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.ListExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.classgen.GeneratorContext;
import org.codehaus.groovy.control.CompilePhase;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.control.customizers.CompilationCustomizer;
import org.codehaus.groovy.syntax.SyntaxException;

/** What Jenkins does to a script's syntax tree, as far as the runner needs it. */
final class SourceRules extends CompilationCustomizer {
    SourceRules() {
        super(CompilePhase.CONVERSION);
    }

    @Override
    public void call(SourceUnit source, GeneratorContext context, ClassNode type) {
        new Visitor(source).visitClass(type);
        new DirectiveReader(source).visitClass(type);
    }

    private static final class Visitor extends ClassCodeVisitorSupport {
        private final SourceUnit source;

        Visitor(SourceUnit source) {
            this.source = source;
        }

        @Override
        protected SourceUnit getSourceUnit() {
            return source;
        }

        /** In a closure, Groovy's own sleep, which counts milliseconds, would win over the step. */
        @Override
        public void visitMethodCallExpression(MethodCallExpression call) {
            if (call.isImplicitThis() && "sleep".equals(call.getMethodAsString())) {
                call.setMethod(new ConstantExpression("sleepStep"));
            }
            super.visitMethodCallExpression(call);
        }

        @Override
        public void visitAnnotations(AnnotatedNode node) {
            node.getAnnotations().stream()
                    .filter(annotation -> annotation.getClassNode().getName().equals("Library"))
                    .forEach(this::refuseOtherLibraries);
        }

        private void refuseOtherLibraries(AnnotationNode annotation) {
            Expression value = Objects.requireNonNullElse(annotation.getMember("value"), ConstantExpression.NULL);
            for (Expression library : value instanceof ListExpression list ? list.getExpressions() : List.of(value)) {
                if (!library.getText().matches("gpu-ci(@.+)?")) {
                    String message = "gpu-ci run has the library gpu-ci only, not '" + library.getText() + "'";
                    source.addError(
                            new SyntaxException(message, annotation.getLineNumber(), annotation.getColumnNumber()));
                }
            }
        }
    }
}
