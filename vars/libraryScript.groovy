/** Copies one of this library's scripts to the agent, outside the workspace, and returns its path. */
String call(Object... arguments) {
    String name = checkOptions('libraryScript', arguments, name: 'required unnamed path').name
    String path = "${pwd(tmp: true)}/${name}"
    writeFile(file: path, text: libraryResource("io/jenkins/plugins/gpuci/${name}"), encoding: 'UTF-8')
    return path
}
