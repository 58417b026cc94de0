<?xml version='1.1' encoding='UTF-8'?>
<slave>
  <name>agent</name>
  <remoteFS>/var/lib/jenkins-agent</remoteFS>
  <numExecutors>6</numExecutors>
  <mode>NORMAL</mode>
  <launcher class="hudson.slaves.JNLPLauncher">
    <workDirSettings>
      <disabled>false</disabled>
      <internalDir>remoting</internalDir>
      <failIfWorkDirIsMissing>false</failIfWorkDirIsMissing>
    </workDirSettings>
    <webSocket>false</webSocket>
  </launcher>
  <label></label>
  <nodeProperties>
    <io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty plugin="gpu-ci@1.1.0">
      <disabled>false</disabled>
      <buildsPerCard>1</buildsPerCard>
    </io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty>
  </nodeProperties>
</slave>