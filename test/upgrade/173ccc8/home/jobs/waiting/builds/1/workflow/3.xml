<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>2</string>
    </parentIds>
    <id>3</id>
    <descriptorId>org.jenkinsci.plugins.workflow.support.steps.ExecutorStep</descriptorId>
  </node>
  <actions>
    <s.a.LogStorageAction/>
    <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <arguments>
        <entry>
          <string>label</string>
          <string>agent</string>
        </entry>
      </arguments>
      <sensitiveVariables/>
      <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
    </cps.a.ArgumentsActionImpl>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798722565647</startTime>
    </wf.a.TimingAction>
    <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
      <id>16</id>
    </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
    <s.a.WorkspaceActionImpl>
      <node>agent</node>
      <path>/var/lib/jenkins-agent/workspace/waiting</path>
      <labels class="sorted-set">
        <hudson.model.labels.LabelAtom>gpu</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>gpus-2-or-more</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>nvidia</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>nvidia-a100-sxm4-40gb</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>nvidia-tesla-t4</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>os-linux</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>runs-cuda-11</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>runs-cuda-12</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>runs-cuda-13</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>sm_60-or-newer</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>sm_70-or-newer</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>sm_75</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>sm_75-or-newer</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>sm_80</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>sm_80-or-newer</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>vram-12gb-or-more</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>vram-16gb-or-more</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>vram-24gb-or-more</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>vram-32gb-or-more</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>vram-40gb-or-more</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>vram-4gb-or-more</hudson.model.labels.LabelAtom>
        <hudson.model.labels.LabelAtom>vram-8gb-or-more</hudson.model.labels.LabelAtom>
      </labels>
    </s.a.WorkspaceActionImpl>
  </actions>
</Tag>