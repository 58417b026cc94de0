<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>5</string>
    </parentIds>
    <id>6</id>
    <descriptorId>org.jenkinsci.plugins.workflow.support.steps.StageStep</descriptorId>
  </node>
  <actions>
    <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
    <wf.a.LabelAction plugin="workflow-api@1384.vdc05a_48f535f">
      <displayName>test</displayName>
    </wf.a.LabelAction>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798722562397</startTime>
    </wf.a.TimingAction>
  </actions>
</Tag>