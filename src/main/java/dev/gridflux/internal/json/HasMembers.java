package dev.gridflux.internal.json;

/** The base of the typed jobs. It lets the client read their members, which the promised classes do not show. */
public abstract class HasMembers {
    final Members members;

    protected HasMembers(Members members) {
        this.members = members;
    }
}
