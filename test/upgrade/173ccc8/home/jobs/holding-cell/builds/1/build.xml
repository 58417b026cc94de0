<?xml version="1.1" encoding="UTF-8"?>
<flow-build plugin="workflow-job@1559.va_a_533730b_ea_d">
  <actions>
    <jenkins.metrics.impl.TimeInQueueAction plugin="metrics@4.2.37-489.vb_6db_69b_ce753">
      <queuingDurationMillis>7</queuingDurationMillis>
      <blockedDurationMillis>0</blockedDurationMillis>
      <buildableDurationMillis>0</buildableDurationMillis>
      <waitingDurationMillis>4</waitingDurationMillis>
    </jenkins.metrics.impl.TimeInQueueAction>
    <org.jenkinsci.plugins.workflow.libs.LibrariesAction plugin="pipeline-groovy-lib@787.ve2fef0efdca_6">
      <libraries>
        <org.jenkinsci.plugins.workflow.libs.LibraryRecord>
          <name>gpu-ci</name>
          <version>1.1.0</version>
          <variables class="sorted-set">
            <string>acceptEvent</string>
            <string>amdCardLabel</string>
            <string>buildClic</string>
            <string>buildEvent</string>
            <string>buildGinkgo</string>
            <string>buildHamr</string>
            <string>buildQuda</string>
            <string>buildZluda</string>
            <string>cancelSupersededBuilds</string>
            <string>checkOptions</string>
            <string>checkoutProject</string>
            <string>cmakeProject</string>
            <string>debugOverSsh</string>
            <string>gpuPipeline</string>
            <string>hasCommand</string>
            <string>inGpuContainer</string>
            <string>libraryScript</string>
            <string>publishGithubRelease</string>
            <string>releaseZluda</string>
            <string>requireTools</string>
            <string>runCells</string>
            <string>runCommand</string>
            <string>runCtest</string>
            <string>shouldPublish</string>
            <string>splitList</string>
          </variables>
          <trusted>false</trusted>
          <changelog>false</changelog>
          <logString>gpu-ci@1.1.0</logString>
          <directoryName>0ffb4a84b307be92b8066d1da1035b47b0ad7968a1dcf30cbdebdeac96a1db7e</directoryName>
        </org.jenkinsci.plugins.workflow.libs.LibraryRecord>
      </libraries>
    </org.jenkinsci.plugins.workflow.libs.LibrariesAction>
    <org.jenkinsci.plugins.workflow.cps.EnvActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <env class="tree-map"/>
    </org.jenkinsci.plugins.workflow.cps.EnvActionImpl>
    <io.jenkins.plugins.gpuci.plugin.cells.CellSummary plugin="gpu-ci@1.1.0">
      <entries>
        <io.jenkins.plugins.gpuci.plugin.cells.CellSummary_-Entry>
          <id>13</id>
          <cell>
            <name>cuda-12.1</name>
            <millisByPhase>
              <entry>
                <string>agent</string>
                <long>57</long>
              </entry>
              <entry>
                <string>checkout</string>
                <long>317</long>
              </entry>
              <entry>
                <string>toolchain</string>
                <long>169</long>
              </entry>
            </millisByPhase>
            <phase>test</phase>
            <phaseStart>1798722564757</phaseStart>
            <outcome>RUNNING</outcome>
            <reason></reason>
          </cell>
        </io.jenkins.plugins.gpuci.plugin.cells.CellSummary_-Entry>
      </entries>
    </io.jenkins.plugins.gpuci.plugin.cells.CellSummary>
    <hudson.plugins.git.util.BuildData plugin="git@5.8.1">
      <buildsByBranchName>
        <entry>
          <string>refs/remotes/origin/main</string>
          <hudson.plugins.git.util.Build>
            <marked plugin="git-client@6.4.0">
              <sha1>2ee2a39807a202cffbd576c240d48bedcf3280de</sha1>
              <branches class="list">
                <hudson.plugins.git.Branch>
                  <sha1 reference="../../../sha1"/>
                  <name>refs/remotes/origin/main</name>
                </hudson.plugins.git.Branch>
              </branches>
            </marked>
            <revision reference="../marked"/>
            <hudsonBuildNumber>1</hudsonBuildNumber>
          </hudson.plugins.git.util.Build>
        </entry>
      </buildsByBranchName>
      <lastBuild reference="../buildsByBranchName/entry/hudson.plugins.git.util.Build"/>
      <remoteUrls>
        <string>file:///var/lib/jenkins-git</string>
      </remoteUrls>
    </hudson.plugins.git.util.BuildData>
    <org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState plugin="workflow-scm-step@466.va_d69e602552b_">
      <revisionStates>
        <entry>
          <string>git file:///var/lib/jenkins-git</string>
          <hudson.scm.SCMRevisionState_-None/>
        </entry>
      </revisionStates>
    </org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState>
    <io.jenkins.plugins.gpuci.plugin.tools.BuildHolds plugin="gpu-ci@1.1.0">
      <nodesByHold>
        <entry>
          <string>1003a76fbc920840a4f67ac1a6e6ccf79e06f0d4411ef904f5b87081eeb1c568</string>
          <string>agent</string>
        </entry>
      </nodesByHold>
    </io.jenkins.plugins.gpuci.plugin.tools.BuildHolds>
    <io.jenkins.plugins.gpuci.plugin.usage.BuildUsage plugin="gpu-ci@1.1.0">
      <cards>
        <io.jenkins.plugins.gpuci.plugin.usage.UsedCard>
          <node>agent</node>
          <vendor>nvidia</vendor>
          <id>GPU-5a7ed000-0000-0000-0000-000000000003</id>
          <model>Tesla T4</model>
          <arch>sm_75</arch>
          <memoryMiB>15360</memoryMiB>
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
  <queueId>11</queueId>
  <timestamp>1798722563337</timestamp>
  <startTime>1798722563344</startTime>
  <duration>0</duration>
  <charset>UTF-8</charset>
  <keepLog>false</keepLog>
  <execution class="org.jenkinsci.plugins.workflow.cps.CpsFlowExecution">
    <result>SUCCESS</result>
    <script>@Library(&apos;gpu-ci&apos;) _
gpuPipeline(cuda: &apos;12.1&apos;, label: &apos;sm_75&apos;, submodules: false, build: false, test: { input id: &apos;Go&apos;, message: &apos;holding&apos; })
</script>
    <loadedScripts class="linked-hash-map"/>
    <persistedClean>true</persistedClean>
    <durabilityHint>PERFORMANCE_OPTIMIZED</durabilityHint>
    <timings class="map">
      <entry>
        <string>flowNode</string>
        <long>7707762</long>
      </entry>
      <entry>
        <string>classLoad</string>
        <long>124566988</long>
      </entry>
      <entry>
        <string>runQueue</string>
        <long>493588588</long>
      </entry>
      <entry>
        <string>run</string>
        <long>1076898462</long>
      </entry>
      <entry>
        <string>parse</string>
        <long>61539328</long>
      </entry>
      <entry>
        <string>saveProgram</string>
        <long>142847585</long>
      </entry>
    </timings>
    <internalCalls class="sorted-set">
      <string>hudson.plugins.git.GitSCM.branches</string>
      <string>hudson.plugins.git.GitSCM.extensions</string>
      <string>hudson.plugins.git.GitSCM.gitTool</string>
      <string>hudson.plugins.git.GitSCM.userRemoteConfigs</string>
    </internalCalls>
    <sandbox>true</sandbox>
    <iota>37</iota>
    <head>1:37</head>
    <start>2</start>
    <done>false</done>
    <resumeBlocked>false</resumeBlocked>
  </execution>
  <completed>false</completed>
  <checkouts class="hudson.util.PersistedList">
    <org.jenkinsci.plugins.workflow.job.WorkflowRun_-SCMCheckout>
      <scm class="hudson.plugins.git.GitSCM" plugin="git@5.8.1">
        <configVersion>2</configVersion>
        <userRemoteConfigs>
          <hudson.plugins.git.UserRemoteConfig>
            <url>file:///var/lib/jenkins-git</url>
          </hudson.plugins.git.UserRemoteConfig>
        </userRemoteConfigs>
        <branches>
          <hudson.plugins.git.BranchSpec>
            <name>*/main</name>
          </hudson.plugins.git.BranchSpec>
        </branches>
        <doGenerateSubmoduleConfigurations>false</doGenerateSubmoduleConfigurations>
        <submoduleCfg class="empty-list"/>
        <extensions>
          <hudson.plugins.git.extensions.impl.CleanBeforeCheckout>
            <deleteUntrackedNestedRepositories>true</deleteUntrackedNestedRepositories>
          </hudson.plugins.git.extensions.impl.CleanBeforeCheckout>
        </extensions>
      </scm>
      <node>agent</node>
      <workspace>/var/lib/jenkins-agent/workspace/holding-cell</workspace>
      <changelogFile>/var/lib/jenkins/jobs/holding-cell/builds/1/changelog15714454315733007596.xml</changelogFile>
      <pollingBaseline class="hudson.scm.SCMRevisionState$None" reference="../../../actions/org.jenkinsci.plugins.workflow.steps.scm.MultiSCMRevisionState/revisionStates/entry/hudson.scm.SCMRevisionState_-None"/>
    </org.jenkinsci.plugins.workflow.job.WorkflowRun_-SCMCheckout>
  </checkouts>
</flow-build>