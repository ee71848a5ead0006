declare namespace KeyPage {
  /** `Member` in site/keypage.py. */
  interface Member {
    name: string;
    id: string | null;
    sealed_id: string | null;
    revoked: number;
  }

  /** `Facts` in site/keypage.py. */
  interface Club {
    name: string;
    key_check: string | null;
    sealed: boolean;
    address: string | null;
    members: Member[];
  }
}
