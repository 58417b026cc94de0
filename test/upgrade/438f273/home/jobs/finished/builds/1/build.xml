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
          <id>GPU-5a7ed000-0000-0000-0000-000000000000</id>
          <model>NVIDIA A100-SXM4-40GB</model>
          <arch>sm_80</arch>
          <memoryMiB>40960</memoryMiB>
          <driver>580.65.06</driver>
        </io.jenkins.plugins.gpuci.plugin.usage.UsedCard>
      </cards>
      <toolchains/>
    </io.jenkins.plugins.gpuci.plugin.usage.BuildUsage>
    <org.jenkinsci.plugins.workflow.cps.EnvActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <env class="tree-map"/>
    </org.jenkinsci.plugins.workflow.cps.EnvActionImpl>
    <org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction plugin="lockable-resources@1438.v3c0f8c9e2060">
      <logs/>
      <resourcesInUse/>
    </org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction>
  </actions>
  <queueId>1</queueId>
  <timestamp>1798272127345</timestamp>
  <startTime>1798272127466</startTime>
  <result>SUCCESS</result>
  <duration>8732</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>gpuNode { echo &quot;got ${env.CUDA_VISIBLE_DEVICES}&quot; }</script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>402457126</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>4716322929</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>3244827826</long>
      </entry>
      <entry>
        <string>run</string>
        <long>3123575883</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>3905994215</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>804142299</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set"/>
    <sandbox>true</sandbox>
    <iota>8</iota>
    <head>1:8</head>
    <done>true</done>
    <resumeBlocked>false</resumeBlocked>
    <storageDir>workflow-completed</storageDir>
  </execution>
  <completed>true</completed>
  <checkouts class="hudson.util.PersistedList"/>
</flow-build>