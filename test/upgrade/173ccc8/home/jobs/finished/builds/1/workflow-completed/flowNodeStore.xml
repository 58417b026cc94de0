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
          <startTime>1798722536263</startTime>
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
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>label</string>
              <string>sm_80</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722536819</startTime>
        </wf.a.TimingAction>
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
          <startTime>1798722537645</startTime>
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
          <startTime>1798722537927</startTime>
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
          <startTime>1798722537943</startTime>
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
          <startTime>1798722538114</startTime>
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
          <startTime>1798722538184</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>