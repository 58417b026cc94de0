<?xml version='1.1' encoding='UTF-8'?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <jenkins.metrics.impl.TimeInQueueAction plugin="metrics@4.2.37-489.vb_6db_69b_ce753">
      <queuingDurationMillis>226</queuingDurationMillis>
      <blockedDurationMillis>0</blockedDurationMillis>
      <buildableDurationMillis>0</buildableDurationMillis>
      <waitingDurationMillis>26</waitingDurationMillis>
    </jenkins.metrics.impl.TimeInQueueAction>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries/>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <io.jenkins.plugins.gpuci.plugin.usage.BuildUsage plugin="gpu-ci@1.1.0">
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
      <leases>
        <io.jenkins.plugins.gpuci.plugin.usage.UsedLease>
          <node>agent</node>
          <label>sm_80</label>
          <began>1798722537399</began>
          <waitedMillis>550</waitedMillis>
          <heldMillis>561</heldMillis>
          <partial>false</partial>
          <cards>
            <io.jenkins.plugins.gpuci.plugin.usage.MeasuredCard>
              <id>GPU-5a7ed000-0000-0000-0000-000000000000</id>
              <model>NVIDIA A100-SXM4-40GB</model>
              <stepMillis>1000</stepMillis>
              <utilization></utilization>
              <memoryMiB></memoryMiB>
            </io.jenkins.plugins.gpuci.plugin.usage.MeasuredCard>
          </cards>
        </io.jenkins.plugins.gpuci.plugin.usage.UsedLease>
      </leases>
      <leasesLeftOut>0</leasesLeftOut>
    </io.jenkins.plugins.gpuci.plugin.usage.BuildUsage>
    <org.jenkinsci.plugins.workflow.cps.EnvActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <env class="tree-map"/>
    </org.jenkinsci.plugins.workflow.cps.EnvActionImpl>
    <jenkins.metrics.impl.SubTaskTimeInQueueAction plugin="metrics@4.2.37-489.vb_6db_69b_ce753">
      <queuingDurationMillis>242</queuingDurationMillis>
      <blockedDurationMillis>53</blockedDurationMillis>
      <buildableDurationMillis>52</buildableDurationMillis>
      <waitingDurationMillis>67</waitingDurationMillis>
      <executingDurationMillis>870</executingDurationMillis>
      <workUnitCount>1</workUnitCount>
    </jenkins.metrics.impl.SubTaskTimeInQueueAction>
    <org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction plugin="lockable-resources@1438.v3c0f8c9e2060">
      <logs/>
      <resourcesInUse/>
    </org.jenkins.plugins.lockableresources.actions.LockedResourcesBuildAction>
  </actions>
  <queueId>1</queueId>
  <timestamp>1798722535049</timestamp>
  <startTime>1798722535201</startTime>
  <result>SUCCESS</result>
  <duration>3123</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>gpuNode(&apos;sm_80&apos;) { echo &quot;got ${env.CUDA_VISIBLE_DEVICES}&quot; } </script>
    <loadedScripts class="linked-hash-map"/>
    <durabilityHint>MAX_SURVIVABILITY</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>216451288</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>978826058</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>1994726490</long>
      </entry>
      <entry>
        <string>run</string>
        <long>1853798138</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>737238293</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>539591023</long>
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