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
    <io.jenkins.plugins.gpuci.plugin.usage.BuildUsage plugin="gpu-ci@1.0-SNAPSHOT">
      <cards>
        <io.jenkins.plugins.gpuci.plugin.usage.UsedCard>
          <node>agent</node>
          <vendor>nvidia</vendor>
          <id>GPU-5a7ed000-0000-0000-0000-000000000001</id>
          <model>NVIDIA A100-SXM4-40GB</model>
          <arch>sm_80</arch>
          <memoryMiB>40960</memoryMiB>
          <driver>580.65.06</driver>
        </io.jenkins.plugins.gpuci.plugin.usage.UsedCard>
      </cards>
      <toolchains/>
    </io.jenkins.plugins.gpuci.plugin.usage.BuildUsage>
    <org.jenkinsci.plugins.workflow.support.steps.input.InputAction plugin="pipeline-input-step@540.v14b_100d754dd">
      <ids class="java.util.concurrent.CopyOnWriteArrayList">
        <string>Go</string>
      </ids>
    </org.jenkinsci.plugins.workflow.support.steps.input.InputAction>
  </actions>
  <queueId>7</queueId>
  <timestamp>1798272143405</timestamp>
  <startTime>1798272143422</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>node(&apos;agent&apos;) { withGpu { input id: &quot;Go&quot;, message: &quot;holding&quot;; echo &quot;kept ${env.CUDA_VISIBLE_DEVICES}&quot; } }</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>144729312</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>23257271</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>247383929</long>
      </entry>
      <entry>
        <string>run</string>
        <long>357909024</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>82488481</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>97982758</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>7</iota>
    <head>1:7</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>