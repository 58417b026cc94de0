<?xml version="1.1" encoding="UTF-8"?>
<linked-hash-map>
  <entry>
    <string>2</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowStartNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds/>
        <id>2</id>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272132758</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>3</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>2</string>
        </parentIds>
        <id>3</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.steps.GpuNodeStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272133356</startTime>
        </wf.a.TimingAction>
        <io.jenkins.plugins.gpuci.plugin.lease.Claim plugin="gpu-ci@1.0-SNAPSHOT">
          <id>finished#1/3</id>
          <owner>finished#1</owner>
          <count>1</count>
          <description>1 card matching &apos;gpu&apos;</description>
          <since>1798272133418</since>
          <timeoutMillis>0</timeoutMillis>
          <enclosing/>
        </io.jenkins.plugins.gpuci.plugin.lease.Claim>
        <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
          <id>2</id>
        </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
        <s.a.WorkspaceActionImpl>
          <node>agent</node>
          <path>/var/lib/jenkins-agent/workspace/finished</path>
          <labels class="sorted-set">
            <hudson.model.labels.LabelAtom>gpu</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>gpus-2-or-more</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>nvidia</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>nvidia-a100-sxm4-40gb</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>os-linux</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>runs-cuda-11</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>runs-cuda-12</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>runs-cuda-13</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>sm_60-or-newer</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>sm_70-or-newer</hudson.model.labels.LabelAtom>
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
  </entry>
  <entry>
    <string>4</string>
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
          <startTime>1798272135334</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>5</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>4</string>
        </parentIds>
        <id>5</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.EchoStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>message</string>
              <string>got GPU-5a7ed000-0000-0000-0000-000000000000</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272135711</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>6</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>5</string>
        </parentIds>
        <id>6</id>
        <startId>4</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272135757</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>7</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>6</string>
        </parentIds>
        <id>7</id>
        <startId>3</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272135910</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>8</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowEndNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds>
          <string>7</string>
        </parentIds>
        <id>8</id>
        <startId>2</startId>
        <result>
          <name>SUCCESS</name>
          <ordinal>0</ordinal>
          <color>BLUE</color>
          <completeBuild>true</completeBuild>
        </result>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798272135973</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>