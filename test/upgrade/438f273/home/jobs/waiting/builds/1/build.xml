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
  </actions>
  <queueId>11</queueId>
  <timestamp>1798272159180</timestamp>
  <startTime>1798272159185</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>node(&apos;agent&apos;) { withGpu { echo &quot;got ${env.CUDA_VISIBLE_DEVICES}&quot; } }</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>135547219</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>53852704</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>170629189</long>
      </entry>
      <entry>
        <string>run</string>
        <long>244437535</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>72007689</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>98769895</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>5</iota>
    <head>1:5</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>