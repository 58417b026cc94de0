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
  <queueId>9</queueId>
  <timestamp>1798272143897</timestamp>
  <startTime>1798272143925</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>gpuNode(label: &apos;nvidia&apos;, count: 2) { echo &quot;got ${env.CUDA_VISIBLE_DEVICES}&quot; }</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>72534550</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>47461318</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>85678569</long>
      </entry>
      <entry>
        <string>run</string>
        <long>132822686</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>78541764</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>36823953</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>3</iota>
    <head>1:3</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>