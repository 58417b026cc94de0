<?xml version='1.1' encoding='UTF-8'?>
<hudson.model.Queue_-State>
  <items>
    <hudson.model.Queue_-BlockedItem>
      <actions/>
      <id>10</id>
      <task class="org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution$PlaceholderTask">
        <context class="io.jenkins.plugins.gpuci.plugin.steps.LeasingContext">
          <delegate class="org.jenkinsci.plugins.workflow.cps.CpsStepContext">
            <executionRef class="org.jenkinsci.plugins.workflow.job.WorkflowRun$Owner">
              <job>queued</job>
              <id>1</id>
            </executionRef>
            <id>3</id>
            <bodyHeads/>
            <body class="org.jenkinsci.plugins.workflow.cps.StaticBodyReference" resolves-to="org.jenkinsci.plugins.workflow.cps.HandleBodyReference">
              <id>1</id>
            </body>
            <threadId>0</threadId>
            <stepDescriptorId>io.jenkins.plugins.gpuci.plugin.steps.GpuNodeStep</stepDescriptorId>
          </delegate>
          <claim>
            <id>queued#1/3</id>
            <owner>queued#1</owner>
            <label>nvidia</label>
            <count>2</count>
            <description>2 cards matching &apos;nvidia&apos;</description>
            <since>1798272144110</since>
            <timeoutMillis>0</timeoutMillis>
            <enclosing/>
          </claim>
        </context>
        <label>nvidia</label>
        <labelIsSelfLabel>false</labelIsSelfLabel>
        <runId>queued#1</runId>
      </task>
      <inQueueSince>1798272144121</inQueueSince>
      <buildableStartMilliseconds>1798272144131</buildableStartMilliseconds>
      <outer-class>queue</outer-class>
    </hudson.model.Queue_-BlockedItem>
    <hudson.model.Queue_-BuildableItem>
      <actions>
        <hudson.model.CauseAction>
          <causeBag class="linked-hash-map">
            <entry>
              <hudson.model.Cause_-UserIdCause/>
              <int>1</int>
            </entry>
          </causeBag>
        </hudson.model.CauseAction>
      </actions>
      <id>13</id>
      <task class="hudson.model.FreeStyleProject">freestyle</task>
      <inQueueSince>1798272159612</inQueueSince>
      <buildableStartMilliseconds>1798272159620</buildableStartMilliseconds>
      <isPending>false</isPending>
    </hudson.model.Queue_-BuildableItem>
  </items>
  <properties>
    <entry>
      <string>jenkins.model.queue.QueueIdStrategy$DefaultStrategy</string>
      <long>13</long>
    </entry>
  </properties>
</hudson.model.Queue_-State>