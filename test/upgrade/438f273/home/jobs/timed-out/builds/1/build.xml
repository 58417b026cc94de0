<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <hudson.model.CauseAction>
      <causeBag class="linked-hash-map">
        <entry>
          <hudson.model.Cause_-UserIdCause/>
          <int>1</int>
        </entry>
      </causeBag>
    </hudson.model.CauseAction>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <jenkins.model.InterruptedBuildAction>
      <causes>
        <io.jenkins.plugins.gpuci.plugin.steps.NoCardsInTime plugin="gpu-ci@1.0-SNAPSHOT">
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
  <timestamp>1798272136481</timestamp>
  <startTime>1798272136497</startTime>
  <result>ABORTED</result>
  <duration>1866</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>ABORTED</result>
    <script>gpuNode(label: &apos;amd&apos;, timeout: 1, unit: &apos;SECONDS&apos;) {}</script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>170513348</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>168679585</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>303223518</long>
      </entry>
      <entry>
        <string>run</string>
        <long>387542063</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>373983557</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>20717180</long>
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