<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <jenkins.metrics.impl.TimeInQueueAction plugin="metrics@4.2.37-489.vb_6db_69b_ce753">
      <queuingDurationMillis>9</queuingDurationMillis>
      <blockedDurationMillis>0</blockedDurationMillis>
      <buildableDurationMillis>0</buildableDurationMillis>
      <waitingDurationMillis>2</waitingDurationMillis>
    </jenkins.metrics.impl.TimeInQueueAction>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <jenkins.model.InterruptedBuildAction>
      <causes>
        <io.jenkins.plugins.gpuci.plugin.steps.NoCardsInTime plugin="gpu-ci@1.1.0">
          <need>1 card matching &apos;amd&apos;</need>
        </io.jenkins.plugins.gpuci.plugin.steps.NoCardsInTime>
      </causes>
    </jenkins.model.InterruptedBuildAction>
    <org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction plugin="lockable-resources@1438.v3c0f8c9e2060">
      <logs/>
      <resourcesInUse/>
    </org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction>
  </actions>
  <queueId>3</queueId>
  <timestamp>1798722539108</timestamp>
  <startTime>1798722539122</startTime>
  <result>ABORTED</result>
  <duration>1377</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>ABORTED</result>
    <script>gpuNode(label: &apos;amd&apos;, timeout: 1, unit: &apos;SECONDS&apos;) {} </script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>93290880</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>48972082</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>204824530</long>
      </entry>
      <entry>
        <string>run</string>
        <long>263073919</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>138354017</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>13594765</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>5</iota>
    <head>1:5</head>
    <done>true</done>
    <resumeBlocked>false</resumeBlocked>
    <storageDir>workflow-completed</storageDir>
  </execution>
  <completed>true</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>