/** The items of a list parameter, however it was typed. */
List<String> call(Object... arguments) {
    return checkOptions('splitList', arguments, value: ['unnamed names': []]).value
}
