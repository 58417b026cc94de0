package io.jenkins.plugins.gpuci.cli.run.declarative;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.ClassCodeVisitorSupport;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.Parameter;
import org.codehaus.groovy.ast.expr.ArgumentListExpression;
import org.codehaus.groovy.ast.expr.BinaryExpression;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.ConstructorCallExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.ListExpression;
import org.codehaus.groovy.ast.expr.MapExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.stmt.BlockStatement;
import org.codehaus.groovy.ast.stmt.ExpressionStatement;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.syntax.SyntaxException;
import org.codehaus.groovy.syntax.Types;

/**
 * Compiles each {@code pipeline { }} block into a tree of {@link Directive}s. Working on the syntax tree is what lets a
 * directive outside the subset be refused, with its line, before anything has run.
 */
public final class DirectiveReader extends ClassCodeVisitorSupport {
    private final SourceUnit source;

    public DirectiveReader(SourceUnit source) {
        this.source = source;
    }

    @Override
    protected SourceUnit getSourceUnit() {
        return source;
    }

    @Override
    public void visitMethodCallExpression(MethodCallExpression call) {
        if (call.isImplicitThis()
                && "pipeline".equals(call.getMethodAsString())
                && block(call).isPresent()) {
            call.setArguments(new ArgumentListExpression(directive(call)));
        } else {
            super.visitMethodCallExpression(call);
        }
    }

    private Expression directive(MethodCallExpression call) {
        String name = call.getMethodAsString();
        Optional<ClosureExpression> block = block(call);
        List<Expression> arguments = arguments(call).stream()
                .filter(argument -> !(argument instanceof ClosureExpression))
                .map(argument -> name.equals("agent") ? new ConstantExpression(argument.getText()) : argument)
                .toList();
        if (block.isPresent() && (Grammar.holdsSteps(name) || name.equals("expression"))) {
            if (Grammar.holdsSteps(name)) {
                requireStepsOnly(block.get());
            }
            return construct(name, arguments, List.of(), block.get());
        }
        List<Expression> children = block.stream()
                .flatMap(DirectiveReader::statements)
                .flatMap(statement ->
                        (name.equals("environment") ? assignment(statement) : child(name, statement)).stream())
                .toList();
        requireSections(call, block);
        return construct(name, arguments, children, ConstantExpression.NULL);
    }

    private Optional<Expression> child(String parent, Statement statement) {
        if (!(expression(statement) instanceof MethodCallExpression call)) {
            return refuse(statement, "only directives belong in " + parent + " { }");
        }
        String name = String.valueOf(call.getMethodAsString());
        if (!Grammar.allowedIn(parent).contains(name)) {
            return refuse(statement, Grammar.refusal(name, parent));
        }
        return Optional.of(directive(call));
    }

    private Optional<Expression> assignment(Statement statement) {
        if (expression(statement) instanceof BinaryExpression binary
                && binary.getOperation().getType() == Types.ASSIGN) {
            String name = binary.getLeftExpression().getText();
            return Optional.of(
                    construct(name, List.of(binary.getRightExpression()), List.of(), ConstantExpression.NULL));
        }
        return refuse(statement, "only NAME = value belongs in environment { }");
    }

    /** What Jenkins would reject must not pass here. */
    private void requireSections(MethodCallExpression call, Optional<ClosureExpression> block) {
        Set<String> present = block.stream()
                .flatMap(DirectiveReader::statements)
                .map(statement ->
                        expression(statement) instanceof MethodCallExpression child ? child.getMethodAsString() : "")
                .collect(Collectors.toSet());
        String name = call.getMethodAsString();
        if (name.equals("pipeline") && !present.containsAll(Set.of("agent", "stages"))) {
            refuse(call, "a pipeline needs both agent and stages");
        } else if (name.equals("stage")
                && Stream.of("steps", "stages", "parallel")
                                .filter(present::contains)
                                .count()
                        != 1) {
            refuse(call, "a stage needs exactly one of steps, stages and parallel");
        }
    }

    private void requireStepsOnly(ClosureExpression steps) {
        statements(steps).forEach(statement -> {
            if (!(expression(statement) instanceof MethodCallExpression call)) {
                refuse(statement, "Jenkins expects a step here; put Groovy code inside script { }");
            } else if (!"script".equals(call.getMethodAsString())) {
                block(call).ifPresent(this::requireStepsOnly);
            }
        });
    }

    private Optional<Expression> refuse(ASTNode node, String message) {
        source.addError(new SyntaxException(message, node.getLineNumber(), node.getColumnNumber()));
        return Optional.empty();
    }

    private static Expression construct(
            String name, List<Expression> arguments, List<Expression> children, Expression code) {
        Expression lazyArguments = new ClosureExpression(
                Parameter.EMPTY_ARRAY, new ExpressionStatement(new ListExpression(new ArrayList<>(arguments))));
        return new ConstructorCallExpression(
                ClassHelper.make(Directive.class), new ArgumentListExpression(new Expression[] {
                    new ConstantExpression(name), lazyArguments, new ListExpression(new ArrayList<>(children)), code
                }));
    }

    /** Named arguments arrive in a node that is only valid in a call, so they become an ordinary map. */
    private static List<Expression> arguments(MethodCallExpression call) {
        return ((TupleExpression) call.getArguments())
                .getExpressions().stream()
                        .map(argument -> argument instanceof MapExpression map
                                ? new MapExpression(map.getMapEntryExpressions())
                                : argument)
                        .toList();
    }

    private static Optional<ClosureExpression> block(MethodCallExpression call) {
        return arguments(call).stream()
                .filter(ClosureExpression.class::isInstance)
                .map(ClosureExpression.class::cast)
                .findFirst();
    }

    private static Stream<Statement> statements(ClosureExpression block) {
        return ((BlockStatement) block.getCode()).getStatements().stream();
    }

    private static Expression expression(Statement statement) {
        return statement instanceof ExpressionStatement wrapper ? wrapper.getExpression() : null;
    }
}
