package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import java.util.List;
import java.util.Set;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.CodeVisitorSupport;
import org.codehaus.groovy.ast.Parameter;
import org.codehaus.groovy.ast.VariableScope;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.tools.GeneralUtils;
import org.jenkinsci.plugins.pipeline.modeldefinition.ast.ModelASTAgent;
import org.jenkinsci.plugins.pipeline.modeldefinition.ast.ModelASTBranch;
import org.jenkinsci.plugins.pipeline.modeldefinition.ast.ModelASTKey;
import org.jenkinsci.plugins.pipeline.modeldefinition.ast.ModelASTNamedArgumentList;
import org.jenkinsci.plugins.pipeline.modeldefinition.ast.ModelASTSingleArgument;
import org.jenkinsci.plugins.pipeline.modeldefinition.ast.ModelASTStep;
import org.jenkinsci.plugins.pipeline.modeldefinition.ast.ModelASTTreeStep;
import org.jenkinsci.plugins.pipeline.modeldefinition.ast.ModelASTValue;
import org.jenkinsci.plugins.pipeline.modeldefinition.validator.DeclarativeValidatorContributor;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Gives {@code agent { gpu 'amd' }} and {@code withGpu('amd')} their {@code label}. Declarative takes a value with no name
 * only for a required parameter: it drops an agent's without a word, and refuses a step's.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class UnnamedLabels extends DeclarativeValidatorContributor {
    private static final Set<String> STEPS = Set.of("withGpu", "gpuNode");

    /** An agent is made from the source, so that is what must change. */
    @CheckForNull
    @Override
    public String validateElement(@NonNull ModelASTAgent agent, @CheckForNull FlowExecution execution) {
        if (agent.getAgentType() != null
                && "gpu".equals(agent.getAgentType().getKey())
                && agent.getVariables() instanceof ModelASTValue value
                && !(value.getValue() instanceof Boolean)
                && agent.getSourceLocation() instanceof ASTNode source) {
            source.visit(new LabelBlock());
        }
        return null;
    }

    /** A branch is checked before its steps. */
    @CheckForNull
    @Override
    public String validateElement(@NonNull ModelASTBranch branch, @CheckForNull FlowExecution execution) {
        nameLabels(branch.getSteps());
        return null;
    }

    private static void nameLabels(List<ModelASTStep> steps) {
        for (ModelASTStep step : steps) {
            if (step instanceof ModelASTTreeStep block) {
                if (STEPS.contains(step.getName()) && step.getArgs() instanceof ModelASTSingleArgument unnamed) {
                    ModelASTKey key = new ModelASTKey(unnamed.getSourceLocation());
                    key.setKey("label");
                    ModelASTNamedArgumentList named = new ModelASTNamedArgumentList(unnamed.getSourceLocation());
                    named.getArguments().put(key, unnamed.getValue());
                    step.setArgs(named);
                }
                nameLabels(block.getChildren());
            }
        }
    }

    /** Turns {@code gpu X} into {@code gpu { label X }}. */
    private static final class LabelBlock extends CodeVisitorSupport {
        @Override
        public void visitMethodCallExpression(MethodCallExpression call) {
            if ("gpu".equals(call.getMethodAsString())) {
                ClosureExpression block = new ClosureExpression(
                        Parameter.EMPTY_ARRAY,
                        GeneralUtils.block(GeneralUtils.stmt(GeneralUtils.callThisX("label", call.getArguments()))));
                block.setVariableScope(new VariableScope());
                call.setArguments(GeneralUtils.args(block));
            } else {
                super.visitMethodCallExpression(call);
            }
        }
    }
}
