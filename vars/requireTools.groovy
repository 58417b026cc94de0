/** Fails, naming them all, if any of these programs is not on the agent's PATH. */
void call(Object... arguments) {
    List<String> programs = checkOptions('requireTools', arguments, programs: 'required unnamed texts').programs
    List<String> missing = programs.findAll { String program -> !hasCommand(program) }
    if (missing) {
        error "The agent ${env.NODE_NAME} has no ${missing.join(', ')} on its PATH. " +
            'Install what is missing there, or choose another agent label.'
    }
}
