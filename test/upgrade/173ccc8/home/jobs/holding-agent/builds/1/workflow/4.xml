<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>3</string>
    </parentIds>
    <id>4</id>
    <descriptorId>io.jenkins.plugins.gpuci.plugin.steps.GpuNodeStep</descriptorId>
  </node>
  <actions>
    <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798722562358</startTime>
    </wf.a.TimingAction>
  </actions>
</Tag>