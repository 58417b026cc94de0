package io.jenkins.plugins.gpuci.plugin.steps

import org.jenkinsci.plugins.pipeline.modeldefinition.agent.CheckoutScript
import org.jenkinsci.plugins.pipeline.modeldefinition.agent.DeclarativeAgentScript2
import org.jenkinsci.plugins.workflow.cps.CpsScript

class GpuAgentScript extends DeclarativeAgentScript2<GpuAgent> {
    GpuAgentScript(CpsScript script, GpuAgent agent) {
        super(script, agent)
    }

    @Override
    void run(Closure body) {
        if (describable.retries > 1) {
            script.retry(count: describable.retries, conditions: [script.agent(), script.nonresumable()]) {
                runOnce(body)
            }
        } else {
            runOnce(body)
        }
    }

    void runOnce(Closure body) {
        script.gpuNode(label: describable.label, count: describable.count, timeout: describable.timeout) {
            CheckoutScript.doCheckout2(script, describable, describable.customWorkspace, body)
        }
    }
}
