# A question about the offered restaurant starts no new search.
no_task: [follow_up]
