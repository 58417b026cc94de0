<?xml version="1.1" encoding="UTF-8"?>
<linked-hash-map>
  <entry>
    <string>2</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowStartNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds/>
        <id>2</id>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722542410</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>3</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>2</string>
        </parentIds>
        <id>3</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.library.ReadPipelineStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>arguments</string>
              <list>
                <linked-hash-map>
                  <entry>
                    <string>cuda</string>
                    <string>12.1</string>
                  </entry>
                  <entry>
                    <string>label</string>
                    <string>sm_75</string>
                  </entry>
                  <entry>
                    <string>submodules</string>
                    <boolean>false</boolean>
                  </entry>
                  <entry>
                    <string>build</string>
                    <boolean>false</boolean>
                  </entry>
                  <entry>
                    <string>test</string>
                    <wf.a.ArgumentsAction_-NotStoredReason>UNSERIALIZABLE</wf.a.ArgumentsAction_-NotStoredReason>
                  </entry>
                  <entry>
                    <string>properties</string>
                    <list>
                      <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                        <symbol>buildDiscarder</symbol>
                        <arguments class="linked-hash-map">
                          <entry>
                            <string>&lt;anonymous&gt;</string>
                            <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                              <symbol>logRotator</symbol>
                              <arguments class="linked-hash-map">
                                <entry>
                                  <string>numToKeepStr</string>
                                  <string>20</string>
                                </entry>
                              </arguments>
                              <interpolatedStrings/>
                            </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                          </entry>
                        </arguments>
                        <interpolatedStrings/>
                      </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                    </list>
                  </entry>
                </linked-hash-map>
              </list>
            </entry>
            <entry>
              <string>values</string>
              <null/>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>false</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545250</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>4</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>3</string>
        </parentIds>
        <id>4</id>
        <descriptorId>org.jenkinsci.plugins.workflow.multibranch.JobPropertyStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>properties</string>
              <list>
                <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                  <symbol>parameters</symbol>
                  <arguments class="linked-hash-map">
                    <entry>
                      <string>&lt;anonymous&gt;</string>
                      <list>
                        <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                          <symbol>string</symbol>
                          <arguments class="linked-hash-map">
                            <entry>
                              <string>name</string>
                              <string>CUDA_VERSIONS</string>
                            </entry>
                            <entry>
                              <string>description</string>
                              <string>One cell for each; empty for none</string>
                            </entry>
                            <entry>
                              <string>defaultValue</string>
                              <string>12.1</string>
                            </entry>
                            <entry>
                              <string>trim</string>
                              <boolean>true</boolean>
                            </entry>
                          </arguments>
                          <interpolatedStrings/>
                        </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                        <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                          <symbol>string</symbol>
                          <arguments class="linked-hash-map">
                            <entry>
                              <string>name</string>
                              <string>CUDA_COMPONENTS</string>
                            </entry>
                            <entry>
                              <string>description</string>
                              <string>Libraries beside the compiler</string>
                            </entry>
                            <entry>
                              <string>defaultValue</string>
                              <string></string>
                            </entry>
                            <entry>
                              <string>trim</string>
                              <boolean>true</boolean>
                            </entry>
                          </arguments>
                          <interpolatedStrings/>
                        </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                        <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                          <symbol>string</symbol>
                          <arguments class="linked-hash-map">
                            <entry>
                              <string>name</string>
                              <string>CUDA_ARCHITECTURES</string>
                            </entry>
                            <entry>
                              <string>description</string>
                              <string>Empty for the agent&apos;s cards</string>
                            </entry>
                            <entry>
                              <string>defaultValue</string>
                              <string></string>
                            </entry>
                            <entry>
                              <string>trim</string>
                              <boolean>true</boolean>
                            </entry>
                          </arguments>
                          <interpolatedStrings/>
                        </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                        <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                          <symbol>string</symbol>
                          <arguments class="linked-hash-map">
                            <entry>
                              <string>name</string>
                              <string>CUDA_AGENT</string>
                            </entry>
                            <entry>
                              <string>description</string>
                              <string>A label expression that the agent must also match</string>
                            </entry>
                            <entry>
                              <string>defaultValue</string>
                              <string>sm_75</string>
                            </entry>
                            <entry>
                              <string>trim</string>
                              <boolean>true</boolean>
                            </entry>
                          </arguments>
                          <interpolatedStrings/>
                        </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                        <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                          <symbol>booleanParam</symbol>
                          <arguments class="linked-hash-map">
                            <entry>
                              <string>name</string>
                              <string>RUN_TESTS</string>
                            </entry>
                            <entry>
                              <string>description</string>
                              <string>Run the tests on a leased card. Without them, the agent needs no card.</string>
                            </entry>
                            <entry>
                              <string>defaultValue</string>
                              <boolean>true</boolean>
                            </entry>
                          </arguments>
                          <interpolatedStrings/>
                        </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                      </list>
                    </entry>
                  </arguments>
                  <interpolatedStrings/>
                </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation reference="../../../../../../../../entry[2]/Tag/actions/cps.a.ArgumentsActionImpl/arguments/entry/list/linked-hash-map/entry[6]/list/org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation"/>
              </list>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545496</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>5</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>4</string>
        </parentIds>
        <id>5</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.library.RefreshParametersStep</descriptorId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545560</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>6</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>5</string>
        </parentIds>
        <id>6</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.library.ReadPipelineStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>arguments</string>
              <list>
                <linked-hash-map>
                  <entry>
                    <string>cuda</string>
                    <string>12.1</string>
                  </entry>
                  <entry>
                    <string>label</string>
                    <string>sm_75</string>
                  </entry>
                  <entry>
                    <string>submodules</string>
                    <boolean>false</boolean>
                  </entry>
                  <entry>
                    <string>build</string>
                    <boolean>false</boolean>
                  </entry>
                  <entry>
                    <string>test</string>
                    <wf.a.ArgumentsAction_-NotStoredReason>UNSERIALIZABLE</wf.a.ArgumentsAction_-NotStoredReason>
                  </entry>
                  <entry>
                    <string>properties</string>
                    <list>
                      <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation reference="../../../../../../../../../../../entry[2]/Tag/actions/cps.a.ArgumentsActionImpl/arguments/entry/list/linked-hash-map/entry[6]/list/org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation"/>
                    </list>
                  </entry>
                </linked-hash-map>
              </list>
            </entry>
            <entry>
              <string>values</string>
              <linked-hash-map>
                <entry>
                  <string>CUDA_VERSIONS</string>
                  <string>12.1</string>
                </entry>
                <entry>
                  <string>CUDA_COMPONENTS</string>
                  <string></string>
                </entry>
                <entry>
                  <string>CUDA_ARCHITECTURES</string>
                  <string></string>
                </entry>
                <entry>
                  <string>CUDA_AGENT</string>
                  <string>sm_75</string>
                </entry>
                <entry>
                  <string>RUN_TESTS</string>
                  <boolean>true</boolean>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>false</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545644</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>7</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>6</string>
        </parentIds>
        <id>7</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.library.ReadOptionsStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>step</string>
              <string>cancelSupersededBuilds</string>
            </entry>
            <entry>
              <string>declarations</string>
              <linked-hash-map/>
            </entry>
            <entry>
              <string>arguments</string>
              <list/>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545747</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>8</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>7</string>
        </parentIds>
        <id>8</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.library.ReadOptionsStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>step</string>
              <string>runCells</string>
            </entry>
            <entry>
              <string>declarations</string>
              <linked-hash-map>
                <entry>
                  <string>cells</string>
                  <string>required maps</string>
                </entry>
                <entry>
                  <string>platforms</string>
                  <string>any</string>
                </entry>
                <entry>
                  <string>failFast</string>
                  <linked-hash-map>
                    <entry>
                      <string>flag</string>
                      <boolean>true</boolean>
                    </entry>
                  </linked-hash-map>
                </entry>
                <entry>
                  <string>maxParallel</string>
                  <string>count</string>
                </entry>
                <entry>
                  <string>body</string>
                  <string>required block</string>
                </entry>
              </linked-hash-map>
            </entry>
            <entry>
              <string>arguments</string>
              <list>
                <linked-hash-map>
                  <entry>
                    <string>cells</string>
                    <list>
                      <linked-hash-map>
                        <entry>
                          <string>name</string>
                          <string>cuda-12.1</string>
                        </entry>
                        <entry>
                          <string>cell</string>
                          <linked-hash-map>
                            <entry>
                              <string>name</string>
                              <string>cuda-12.1</string>
                            </entry>
                            <entry>
                              <string>cuda</string>
                              <string>12.1</string>
                            </entry>
                            <entry>
                              <string>rocm</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>opencl</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>components</string>
                              <list/>
                            </entry>
                            <entry>
                              <string>hostCompiler</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>architectures</string>
                              <list/>
                            </entry>
                            <entry>
                              <string>label</string>
                              <string>sm_75</string>
                            </entry>
                            <entry>
                              <string>buildOn</string>
                              <string></string>
                            </entry>
                            <entry>
                              <string>image</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>environment</string>
                              <linked-hash-map/>
                            </entry>
                            <entry>
                              <string>timeout</string>
                              <int>120</int>
                            </entry>
                            <entry>
                              <string>submodules</string>
                              <boolean>false</boolean>
                            </entry>
                            <entry>
                              <string>beforeBuild</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>build</string>
                              <boolean>false</boolean>
                            </entry>
                            <entry>
                              <string>source</string>
                              <string>.</string>
                            </entry>
                            <entry>
                              <string>definitions</string>
                              <linked-hash-map/>
                            </entry>
                            <entry>
                              <string>preset</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>buildPreset</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>buildType</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>assertions</string>
                              <boolean>false</boolean>
                            </entry>
                            <entry>
                              <string>generator</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>jobs</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>targets</string>
                              <list/>
                            </entry>
                            <entry>
                              <string>install</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>ccache</string>
                              <boolean>true</boolean>
                            </entry>
                            <entry>
                              <string>test</string>
                              <wf.a.ArgumentsAction_-NotStoredReason>UNSERIALIZABLE</wf.a.ArgumentsAction_-NotStoredReason>
                            </entry>
                            <entry>
                              <string>gpus</string>
                              <int>1</int>
                            </entry>
                            <entry>
                              <string>testsPerCard</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>testPreset</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>tests</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>excludeTests</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>testLabels</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>excludeTestLabels</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>testTimeout</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>sanitize</string>
                              <boolean>false</boolean>
                            </entry>
                            <entry>
                              <string>afterTests</string>
                              <null/>
                            </entry>
                            <entry>
                              <string>junit</string>
                              <list/>
                            </entry>
                            <entry>
                              <string>artifacts</string>
                              <list/>
                            </entry>
                            <entry>
                              <string>compileOnly</string>
                              <boolean>false</boolean>
                            </entry>
                          </linked-hash-map>
                        </entry>
                        <entry>
                          <string>building</string>
                          <linked-hash-map>
                            <entry>
                              <string>gpus</string>
                              <int>1</int>
                            </entry>
                            <entry>
                              <string>label</string>
                              <list>
                                <string>sm_75</string>
                              </list>
                            </entry>
                            <entry>
                              <string>cuda</string>
                              <string>12.1</string>
                            </entry>
                            <entry>
                              <string>architectures</string>
                              <list/>
                            </entry>
                          </linked-hash-map>
                        </entry>
                        <entry>
                          <string>testing</string>
                          <null/>
                        </entry>
                      </linked-hash-map>
                    </list>
                  </entry>
                  <entry>
                    <string>failFast</string>
                    <boolean>false</boolean>
                  </entry>
                  <entry>
                    <string>maxParallel</string>
                    <null/>
                  </entry>
                </linked-hash-map>
                <wf.a.ArgumentsAction_-NotStoredReason>UNSERIALIZABLE</wf.a.ArgumentsAction_-NotStoredReason>
              </list>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>false</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545802</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>9</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>8</string>
        </parentIds>
        <id>9</id>
        <descriptorId>org.jenkinsci.plugins.workflow.cps.steps.ParallelStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545845</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>10</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>9</string>
        </parentIds>
        <id>10</id>
        <descriptorId>org.jenkinsci.plugins.workflow.cps.steps.ParallelStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <org.jenkinsci.plugins.workflow.cps.steps.ParallelStepExecution_-ParallelLabelAction plugin="workflow-cps@4238.va_6fb_65c1f699">
          <branchName>cuda-12.1</branchName>
        </org.jenkinsci.plugins.workflow.cps.steps.ParallelStepExecution_-ParallelLabelAction>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545851</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>11</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>10</string>
        </parentIds>
        <id>11</id>
        <descriptorId>org.jenkinsci.plugins.workflow.support.steps.StageStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>name</string>
              <string>cuda-12.1</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545868</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>12</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>11</string>
        </parentIds>
        <id>12</id>
        <descriptorId>org.jenkinsci.plugins.workflow.support.steps.StageStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.LabelAction plugin="workflow-api@1384.vdc05a_48f535f">
          <displayName>cuda-12.1</displayName>
        </wf.a.LabelAction>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545872</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>13</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>12</string>
        </parentIds>
        <id>13</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.cells.InCellStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>name</string>
              <string>cuda-12.1</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545891</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>14</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>13</string>
        </parentIds>
        <id>14</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.cells.InCellStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545910</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>15</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>14</string>
        </parentIds>
        <id>15</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.TimeoutStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>unit</string>
              <string>MINUTES</string>
            </entry>
            <entry>
              <string>time</string>
              <int>120</int>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545918</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>16</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>15</string>
        </parentIds>
        <id>16</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.TimeoutStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545923</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>17</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>16</string>
        </parentIds>
        <id>17</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.EnvStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>overrides</string>
              <list/>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545929</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>18</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>17</string>
        </parentIds>
        <id>18</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.EnvStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722545931</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>19</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>18</string>
        </parentIds>
        <id>19</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.RetryStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>count</string>
              <int>3</int>
            </entry>
            <entry>
              <string>conditions</string>
              <list>
                <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                  <symbol>agent</symbol>
                  <arguments class="linked-hash-map"/>
                  <interpolatedStrings/>
                </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                <org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
                  <symbol>nonresumable</symbol>
                  <arguments class="linked-hash-map"/>
                  <interpolatedStrings/>
                </org.jenkinsci.plugins.workflow.cps.UninstantiatedDescribableWithInterpolation>
              </list>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546065</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>20</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>19</string>
        </parentIds>
        <id>20</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.RetryStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546097</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>21</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>20</string>
        </parentIds>
        <id>21</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.cells.CellPhaseStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>name</string>
              <string>agent</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546121</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>22</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>21</string>
        </parentIds>
        <id>22</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.library.GpuPlacementStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>options</string>
              <linked-hash-map>
                <entry>
                  <string>gpus</string>
                  <int>1</int>
                </entry>
                <entry>
                  <string>label</string>
                  <list>
                    <string>sm_75</string>
                  </list>
                </entry>
                <entry>
                  <string>cuda</string>
                  <string>12.1</string>
                </entry>
                <entry>
                  <string>architectures</string>
                  <list/>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546146</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>23</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>22</string>
        </parentIds>
        <id>23</id>
        <descriptorId>org.jenkinsci.plugins.workflow.support.steps.ExecutorStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>label</string>
              <string>sm_75 &amp;&amp; nvidia &amp;&amp; runs-cuda-12</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546197</startTime>
        </wf.a.TimingAction>
        <org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl plugin="workflow-durable-task-step@1464.v2d3f5c68f84c">
          <id>6</id>
        </org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution_-QueueItemActionImpl>
        <s.a.WorkspaceActionImpl>
          <node>agent</node>
          <path>/var/lib/jenkins-agent/workspace/finished-cells</path>
          <labels class="sorted-set">
            <hudson.model.labels.LabelAtom>gpu</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>gpus-2-or-more</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>nvidia</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>nvidia-a100-sxm4-40gb</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>nvidia-tesla-t4</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>os-linux</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>runs-cuda-11</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>runs-cuda-12</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>runs-cuda-13</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>sm_60-or-newer</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>sm_70-or-newer</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>sm_75</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>sm_75-or-newer</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>sm_80</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>sm_80-or-newer</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>vram-12gb-or-more</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>vram-16gb-or-more</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>vram-24gb-or-more</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>vram-32gb-or-more</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>vram-40gb-or-more</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>vram-4gb-or-more</hudson.model.labels.LabelAtom>
            <hudson.model.labels.LabelAtom>vram-8gb-or-more</hudson.model.labels.LabelAtom>
          </labels>
        </s.a.WorkspaceActionImpl>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>24</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>23</string>
        </parentIds>
        <id>24</id>
        <descriptorId>org.jenkinsci.plugins.workflow.support.steps.ExecutorStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546209</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>25</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>24</string>
        </parentIds>
        <id>25</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.library.GpuPlacementStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>options</string>
              <linked-hash-map>
                <entry>
                  <string>gpus</string>
                  <int>1</int>
                </entry>
                <entry>
                  <string>label</string>
                  <list>
                    <string>sm_75</string>
                  </list>
                </entry>
                <entry>
                  <string>cuda</string>
                  <string>12.1</string>
                </entry>
                <entry>
                  <string>architectures</string>
                  <list/>
                </entry>
                <entry>
                  <string>here</string>
                  <boolean>true</boolean>
                </entry>
                <entry>
                  <string>returnObstacle</string>
                  <boolean>true</boolean>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546217</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>26</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>25</string>
        </parentIds>
        <id>26</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.cells.CellPhaseStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>name</string>
              <string>checkout</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546249</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>27</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>26</string>
        </parentIds>
        <id>27</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.library.ReadOptionsStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>step</string>
              <string>checkoutProject</string>
            </entry>
            <entry>
              <string>declarations</string>
              <linked-hash-map>
                <entry>
                  <string>submodules</string>
                  <linked-hash-map>
                    <entry>
                      <string>flag</string>
                      <boolean>false</boolean>
                    </entry>
                  </linked-hash-map>
                </entry>
                <entry>
                  <string>shallow</string>
                  <linked-hash-map>
                    <entry>
                      <string>flag</string>
                      <boolean>false</boolean>
                    </entry>
                  </linked-hash-map>
                </entry>
              </linked-hash-map>
            </entry>
            <entry>
              <string>arguments</string>
              <list>
                <linked-hash-map>
                  <entry>
                    <string>submodules</string>
                    <boolean>false</boolean>
                  </entry>
                </linked-hash-map>
              </list>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546309</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>28</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>27</string>
        </parentIds>
        <id>28</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.scm.GenericSCMStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>scm</string>
              <linked-hash-map>
                <entry>
                  <string>$class</string>
                  <string>GitSCM</string>
                </entry>
                <entry>
                  <string>branches</string>
                  <list>
                    <org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable plugin="structs@362.va_b_695ef4fdf9">
                      <arguments class="tree-map">
                        <entry>
                          <string>name</string>
                          <string>*/main</string>
                        </entry>
                      </arguments>
                      <model resolves-to="org.jenkinsci.plugins.structs.describable.DescribableModel$SerializedForm">
                        <type>hudson.plugins.git.BranchSpec</type>
                      </model>
                    </org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable>
                  </list>
                </entry>
                <entry>
                  <string>userRemoteConfigs</string>
                  <list>
                    <org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable plugin="structs@362.va_b_695ef4fdf9">
                      <arguments class="tree-map">
                        <entry>
                          <string>url</string>
                          <string>file:///var/lib/jenkins-git</string>
                        </entry>
                      </arguments>
                      <model resolves-to="org.jenkinsci.plugins.structs.describable.DescribableModel$SerializedForm">
                        <type>hudson.plugins.git.UserRemoteConfig</type>
                      </model>
                    </org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable>
                  </list>
                </entry>
                <entry>
                  <string>gitTool</string>
                  <null/>
                </entry>
                <entry>
                  <string>extensions</string>
                  <list>
                    <linked-hash-map>
                      <entry>
                        <string>$class</string>
                        <string>CleanBeforeCheckout</string>
                      </entry>
                      <entry>
                        <string>deleteUntrackedNestedRepositories</string>
                        <boolean>true</boolean>
                      </entry>
                    </linked-hash-map>
                  </list>
                </entry>
              </linked-hash-map>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>false</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722546344</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>29</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>28</string>
        </parentIds>
        <id>29</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.cells.CellPhaseStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>name</string>
              <string>toolchain</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722554754</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>30</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>29</string>
        </parentIds>
        <id>30</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.tools.steps.WithCudaStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>architectures</string>
              <list>
                <string>75</string>
              </list>
            </entry>
            <entry>
              <string>version</string>
              <string>12.1</string>
            </entry>
            <entry>
              <string>components</string>
              <list/>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722554777</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>31</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>30</string>
        </parentIds>
        <id>31</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.tools.steps.WithCudaStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722558463</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>32</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>31</string>
        </parentIds>
        <id>32</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.EnvStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>overrides</string>
              <list>
                <string>GPU_CI_ARCHITECTURES=75</string>
                <string>CUDAARCHS=75</string>
              </list>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722558477</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>33</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>32</string>
        </parentIds>
        <id>33</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.EnvStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722558478</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>34</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>33</string>
        </parentIds>
        <id>34</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.cells.CellPhaseStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>name</string>
              <string>test</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722558497</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>35</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>34</string>
        </parentIds>
        <id>35</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.steps.WithGpuStep</descriptorId>
      </node>
      <actions>
        <s.a.LogStorageAction/>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>count</string>
              <int>1</int>
            </entry>
            <entry>
              <string>label</string>
              <string>sm_75 &amp;&amp; nvidia &amp;&amp; runs-cuda-12</string>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722558516</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>36</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepStartNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>35</string>
        </parentIds>
        <id>36</id>
        <descriptorId>io.jenkins.plugins.gpuci.plugin.steps.WithGpuStep</descriptorId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722558573</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>37</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>36</string>
        </parentIds>
        <id>37</id>
        <descriptorId>org.jenkinsci.plugins.workflow.steps.SleepStep</descriptorId>
      </node>
      <actions>
        <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
          <arguments>
            <entry>
              <string>time</string>
              <long>2</long>
            </entry>
          </arguments>
          <sensitiveVariables/>
          <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
        </cps.a.ArgumentsActionImpl>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722558582</startTime>
        </wf.a.TimingAction>
        <s.a.LogStorageAction/>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>38</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>37</string>
        </parentIds>
        <id>38</id>
        <startId>36</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560586</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>39</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>38</string>
        </parentIds>
        <id>39</id>
        <startId>35</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560593</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>40</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>39</string>
        </parentIds>
        <id>40</id>
        <startId>33</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560603</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>41</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>40</string>
        </parentIds>
        <id>41</id>
        <startId>32</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560605</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>42</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>41</string>
        </parentIds>
        <id>42</id>
        <startId>31</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560606</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>43</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>42</string>
        </parentIds>
        <id>43</id>
        <startId>30</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560615</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>44</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>43</string>
        </parentIds>
        <id>44</id>
        <startId>24</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560625</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>45</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>44</string>
        </parentIds>
        <id>45</id>
        <startId>23</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560634</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>46</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>45</string>
        </parentIds>
        <id>46</id>
        <startId>20</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560635</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>47</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>46</string>
        </parentIds>
        <id>47</id>
        <startId>19</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560643</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>48</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>47</string>
        </parentIds>
        <id>48</id>
        <startId>18</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560648</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>49</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>48</string>
        </parentIds>
        <id>49</id>
        <startId>17</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560657</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>50</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>49</string>
        </parentIds>
        <id>50</id>
        <startId>16</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560662</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>51</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>50</string>
        </parentIds>
        <id>51</id>
        <startId>15</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560664</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>52</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>51</string>
        </parentIds>
        <id>52</id>
        <startId>14</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560670</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>53</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>52</string>
        </parentIds>
        <id>53</id>
        <startId>13</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560681</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>54</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>53</string>
        </parentIds>
        <id>54</id>
        <startId>12</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560685</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>55</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>54</string>
        </parentIds>
        <id>55</id>
        <startId>11</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560687</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>56</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>55</string>
        </parentIds>
        <id>56</id>
        <startId>10</startId>
      </node>
      <actions>
        <wf.a.BodyInvocationAction plugin="workflow-api@1384.vdc05a_48f535f"/>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560689</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>57</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="cps.n.StepEndNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
        <parentIds>
          <string>56</string>
        </parentIds>
        <id>57</id>
        <startId>9</startId>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560691</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
  <entry>
    <string>58</string>
    <Tag plugin="workflow-support@1010.vb_b_39488a_9841">
      <node class="org.jenkinsci.plugins.workflow.graph.FlowEndNode" plugin="workflow-api@1384.vdc05a_48f535f">
        <parentIds>
          <string>57</string>
        </parentIds>
        <id>58</id>
        <startId>2</startId>
        <result>
          <name>SUCCESS</name>
          <ordinal>0</ordinal>
          <color>BLUE</color>
          <completeBuild>true</completeBuild>
        </result>
      </node>
      <actions>
        <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
          <startTime>1798722560692</startTime>
        </wf.a.TimingAction>
      </actions>
    </Tag>
  </entry>
</linked-hash-map>