/** The items of a list parameter, however it was typed. */
List<String> call(Object value) {
    String text = value instanceof Collection ? value.join(',') : (value == null ? '' : value.toString())
    return text.tokenize(',; \t\r\n\u00a0')
}
