<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation_-DescriptorImpl plugin="gpu-ci@1.1.0">
  <installations class="io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation-array">
    <io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation>
      <name>cuda-12</name>
      <properties>
        <hudson.tools.InstallSourceProperty>
          <installers>
            <io.jenkins.plugins.gpuci.plugin.tools.installations.ToolchainInstaller>
              <version>12.1</version>
              <components>cublas</components>
            </io.jenkins.plugins.gpuci.plugin.tools.installations.ToolchainInstaller>
          </installers>
        </hudson.tools.InstallSourceProperty>
      </properties>
    </io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation>
  </installations>
</io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation_-DescriptorImpl>