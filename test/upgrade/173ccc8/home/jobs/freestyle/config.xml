<?xml version='1.1' encoding='UTF-8'?>
<project>
  <keepDependencies>false</keepDependencies>
  <properties/>
  <scm class="hudson.scm.NullSCM"/>
  <canRoam>true</canRoam>
  <disabled>false</disabled>
  <blockBuildWhenDownstreamBuilding>false</blockBuildWhenDownstreamBuilding>
  <blockBuildWhenUpstreamBuilding>false</blockBuildWhenUpstreamBuilding>
  <triggers/>
  <concurrentBuild>false</concurrentBuild>
  <builders/>
  <publishers/>
  <buildWrappers>
    <io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper plugin="gpu-ci@1.1.0">
      <label>sm_80</label>
      <count>1</count>
    </io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper>
  </buildWrappers>
</project>