<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <jenkins.metrics.impl.TimeInQueueAction plugin="metrics@4.2.37-489.vb_6db_69b_ce753">
      <queuingDurationMillis>4</queuingDurationMillis>
      <blockedDurationMillis>0</blockedDurationMillis>
      <buildableDurationMillis>0</buildableDurationMillis>
      <waitingDurationMillis>3</waitingDurationMillis>
    </jenkins.metrics.impl.TimeInQueueAction>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <io.jenkins.plugins.gpuci.plugin.tools.BuildHolds plugin="gpu-ci@1.1.0">
      <nodesByHold>
        <entry>
          <string>ddb8e4872978e14683f64939693b811e748920eed59ca290057b704dd55dc99e</string>
          <string>agent</string>
        </entry>
      </nodesByHold>
    </io.jenkins.plugins.gpuci.plugin.tools.BuildHolds>
    <io.jenkins.plugins.gpuci.plugin.usage.BuildUsage plugin="gpu-ci@1.1.0">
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
      <toolchains>
        <io.jenkins.plugins.gpuci.plugin.usage.UsedToolchain>
          <node>agent</node>
          <kind>cuda</kind>
          <version>12.1.1</version>
          <source>vendor</source>
          <home>/var/lib/jenkins-agent/tools/gpu-ci/toolchains/cuda-12.1.1-73fc0095f7</home>
        </io.jenkins.plugins.gpuci.plugin.usage.UsedToolchain>
      </toolchains>
      <leases/>
      <leasesLeftOut>0</leasesLeftOut>
    </io.jenkins.plugins.gpuci.plugin.usage.BuildUsage>
    <org.jenkinsci.plugins.workflow.support.steps.input.InputAction plugin="pipeline-input-step@540.v14b_100d754dd">
      <ids class="java.util.concurrent.CopyOnWriteArrayList">
        <string>Go</string>
      </ids>
    </org.jenkinsci.plugins.workflow.support.steps.input.InputAction>
  </actions>
  <queueId>9</queueId>
  <timestamp>1798722562671</timestamp>
  <startTime>1798722562683</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>node(&apos;agent&apos;) { withCuda(&apos;12.1&apos;) { withGpu(&apos;sm_80&apos;) { input id: &quot;Go&quot;, message: &quot;holding&quot;; echo &quot;kept ${env.CUDA_VISIBLE_DEVICES}&quot; } } } </script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>138343266</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>15938977</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>151692319</long>
      </entry>
      <entry>
        <string>run</string>
        <long>244003491</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>54740713</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>61892604</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>9</iota>
    <head>1:9</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>