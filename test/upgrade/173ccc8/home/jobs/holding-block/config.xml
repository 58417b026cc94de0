<?xml version='1.1' encoding='UTF-8'?>
<flow-definition plugin="workflow-job@1559.va_a_533730b_ea_d">
  <keepDependencies>false</keepDependencies>
  <properties/>
  <definition class="org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <script>node(&apos;agent&apos;) { withCuda(&apos;12.1&apos;) { withGpu(&apos;sm_80&apos;) { input id: &quot;Go&quot;, message: &quot;holding&quot;; echo &quot;kept ${env.CUDA_VISIBLE_DEVICES}&quot; } } } </script>
    <sandbox>true</sandbox>
  </definition>
  <triggers/>
  <disabled>false</disabled>
</flow-definition>