from keyring.backend import KeyringBackend


class MemoryKeyring(KeyringBackend):
    """So that no test touches this computer's own."""

    priority = 1

    def __init__(self):
        self.kept = {}

    def get_password(self, service, user):
        return self.kept.get((service, user))

    def set_password(self, service, user, password):
        self.kept[service, user] = password
