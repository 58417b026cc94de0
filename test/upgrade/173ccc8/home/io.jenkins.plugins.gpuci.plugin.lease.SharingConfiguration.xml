<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration plugin="gpu-ci@1.1.0">
  <rules>
    <io.jenkins.plugins.gpuci.plugin.lease.SharingRule>
      <path>queued</path>
      <maxCards>2</maxCards>
      <priority>5</priority>
    </io.jenkins.plugins.gpuci.plugin.lease.SharingRule>
  </rules>
</io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration>