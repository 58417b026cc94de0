<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="org.jenkinsci.plugins.workflow.graph.FlowStartNode" plugin="workflow-api@1384.vdc05a_48f535f">
    <parentIds/>
    <id>2</id>
  </node>
  <actions>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798722561404</startTime>
    </wf.a.TimingAction>
  </actions>
</Tag>