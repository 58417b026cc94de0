<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration plugin="gpu-ci@1.1.0">
  <sources>
    <io.jenkins.plugins.gpuci.engine.toolchain.model.Source>SYSTEM</io.jenkins.plugins.gpuci.engine.toolchain.model.Source>
    <io.jenkins.plugins.gpuci.engine.toolchain.model.Source>VENDOR</io.jenkins.plugins.gpuci.engine.toolchain.model.Source>
  </sources>
  <mirrors>
    <io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror>
      <kind>cuda</kind>
      <url>http://127.0.0.1:9/cuda/</url>
    </io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror>
  </mirrors>
  <checksums>
    <io.jenkins.plugins.gpuci.plugin.tools.settings.PinnedChecksum>
      <archive>rocm.tar.gz</archive>
      <sha256>abababababababababababababababababababababababababababababababab</sha256>
    </io.jenkins.plugins.gpuci.plugin.tools.settings.PinnedChecksum>
  </checksums>
  <storeLimit>100GB</storeLimit>
  <hipInstallerAllowed>false</hipInstallerAllowed>
  <downloadOnController>true</downloadOnController>
</io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration>