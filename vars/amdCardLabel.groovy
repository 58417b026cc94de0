/** A label expression for the AMD cards that can run code built for these architectures. */
String call(Object architectures) {
    // A feature suffix, as in gfx90a:xnack-, is not part of a card's label.
    List<String> targets = splitList(architectures).collect { String name -> name.replaceFirst(':.*', '') }.unique()
    return targets ? "amd && (${targets.join(' || ')})" : 'amd'
}
