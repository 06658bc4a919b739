def picture(key: str) -> str:
    return '<rect width="100" height="72" fill="#bde"/><path d="M30 30h8v-5h8v5h8v-5h8v5h8v22H30z" fill="#d33"/>'
